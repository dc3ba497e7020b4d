// Drives Nettle's Twofish and Serpent. As it stands it knows nothing of the adapters, and so is a
// program to preload into. With -DLINKED it uses moray_nettle.h.
//
// The first argument says what to show. A second one asks for the descriptors that insist on
// constant time.
#define _GNU_SOURCE  // for dladdr and memmem

#include "adapters/transcript.h"

#include <dlfcn.h>
#include <nettle/aes.h>
#include <nettle/cbc.h>
#include <nettle/cfb.h>
#include <nettle/ctr.h>
#include <nettle/eax.h>
#include <nettle/gcm.h>
#include <nettle/nettle-meta.h>
#include <nettle/serpent.h>
#include <nettle/twofish.h>
#include <nettle/version.h>
#include <nettle/xts.h>
#include <stdbool.h>
#include <stdlib.h>

#ifdef LINKED
#include "adapters/nettle/moray_nettle.h"
#define NAMED(name) moray_nettle_##name
#define TWOFISH(bits, ct) ((ct) ? &moray_nettle_twofish##bits##_ct : &moray_nettle_twofish##bits)
#else
#define NAMED(name) nettle_##name
#define TWOFISH(bits, ct) (&nettle_twofish##bits)
#endif

enum { BLOCK = MORAY_BLOCK_SIZE };

#if NETTLE_VERSION_MAJOR < 4
#define WHOLE(tag) BLOCK, (tag)
#else
#define WHOLE(tag) (tag)
#endif

static struct message m;

// Of just the size that Nettle's header gives.
static void *keyed(const struct nettle_cipher *cipher, nettle_set_key_func *set_key,
                   const uint8_t *key) {
    void *context = calloc(1, cipher->context_size);
    set_key(context, key);
    return context;
}

struct keys {
    void *forward, *backward, *tweak;
};

static struct keys new_keys(const struct nettle_cipher *cipher) {
    uint8_t bytes[64];
    fill(bytes, sizeof bytes);
    return (struct keys){keyed(cipher, cipher->set_encrypt_key, bytes),
                         keyed(cipher, cipher->set_decrypt_key, bytes),
                         keyed(cipher, cipher->set_encrypt_key, bytes + 32)};
}

static void free_keys(struct keys keys) {
    free(keys.forward);
    free(keys.backward);
    free(keys.tweak);
}

#define SHOW(call, ...)                        \
    do {                                       \
        call(__VA_ARGS__, m.len, m.out, m.in); \
        report(name, #call, &m);               \
    } while (0)

// Those that the adapters replace.
static void show_fast_modes(const char *name, struct keys keys, nettle_cipher_func *encrypt,
                            nettle_cipher_func *decrypt) {
    if (m.len % BLOCK == 0) {
        SHOW(encrypt, keys.forward);
        SHOW(decrypt, keys.backward);
        SHOW(NAMED(cbc_encrypt), keys.forward, encrypt, BLOCK, m.iv);
        SHOW(NAMED(cbc_decrypt), keys.backward, decrypt, BLOCK, m.iv);
    }
    if (m.len >= BLOCK) {
        SHOW(NAMED(xts_encrypt_message), keys.forward, keys.tweak, encrypt, m.iv);
        SHOW(NAMED(xts_decrypt_message), keys.backward, keys.tweak, decrypt, encrypt, m.iv);
    }
    SHOW(NAMED(cfb_decrypt), keys.forward, encrypt, BLOCK, m.iv);
    memset(m.iv + 3, 0xff, BLOCK - 4);  // a long message carries through these
    SHOW(NAMED(ctr_crypt), keys.forward, encrypt, BLOCK, m.iv);
}

static void show_other_modes(const char *name, const void *key, nettle_cipher_func *encrypt) {
    SHOW(cfb_encrypt, key, encrypt, BLOCK, m.iv);

    struct gcm_key gcm_key;
    struct gcm_ctx gcm;
    gcm_set_key(&gcm_key, key, encrypt);
    gcm_set_iv(&gcm, &gcm_key, GCM_IV_SIZE, m.iv);
    gcm_encrypt(&gcm, &gcm_key, key, encrypt, m.len, m.out, m.in);
    gcm_digest(&gcm, &gcm_key, key, encrypt, WHOLE(m.tag));
    report(name, "gcm_encrypt", &m);

    struct eax_key eax_key;
    struct eax_ctx eax;
    eax_set_key(&eax_key, key, encrypt);
    eax_set_nonce(&eax, &eax_key, key, encrypt, BLOCK, m.iv);
    eax_decrypt(&eax, &eax_key, key, encrypt, m.len, m.out, m.in);
    eax_digest(&eax, &eax_key, key, encrypt, WHOLE(m.tag));
    report(name, "eax_decrypt", &m);
}

// Wrappers of the kinds that programs pass to the modes ------------------------------------------

static const struct nettle_cipher *wrapped;
static size_t longest_call;

static void encrypt_plainly(const void *ctx, size_t len, uint8_t *out, const uint8_t *in) {
    longest_call = len > longest_call ? len : longest_call;
    wrapped->encrypt(ctx, len, out, in);
}

static void decrypt_plainly(const void *ctx, size_t len, uint8_t *out, const uint8_t *in) {
    wrapped->decrypt(ctx, len, out, in);
}

static void encrypt_twice(const void *ctx, size_t len, uint8_t *out, const uint8_t *in) {
    wrapped->encrypt(ctx, len, out, in);
    wrapped->encrypt(ctx, len, out, out);
}

static void encrypt_one_block(const void *ctx, size_t len, uint8_t *out, const uint8_t *in) {
    (void)len;
    wrapped->encrypt(ctx, BLOCK, out, in);
}

static void show_cipher(const struct nettle_cipher *cipher) {
    const char *name = cipher->name;
    const struct keys keys = new_keys(cipher);
    printf("%s: %u %u %u\n", name, cipher->context_size, cipher->block_size, cipher->key_size);
    wrapped = cipher;
    for (size_t number = 0; number < MESSAGE_COUNT; number++) {
        compose(&m, number);
        show_fast_modes(name, keys, cipher->encrypt, cipher->decrypt);
        show_other_modes(name, keys.forward, cipher->encrypt);
        show_fast_modes("wrapped", keys, encrypt_plainly, decrypt_plainly);
        show_fast_modes("twice", keys, encrypt_twice, encrypt_twice);
        show_fast_modes("swapped", keys, cipher->decrypt, cipher->encrypt);
        if (m.len >= BLOCK) {
            NAMED(xts_encrypt_message)
            (keys.forward, keys.tweak, encrypt_one_block, m.iv, m.len, m.out, m.in);
            report(name, "XTS of one block at a time", &m);
        }
    }
    free_keys(keys);
}

// Any call may follow any other, on the IV that it left, and on contexts that are set again or
// copied.
static void show_random_calls(const struct nettle_cipher *cipher) {
    const char *name = cipher->name;
    const struct keys keys = new_keys(cipher);
    wrapped = cipher;
    for (int step = 0; step < RANDOM_STEPS; step++) {
        compose_next(&m);
        const bool wraps = below(4) == 0;
        nettle_cipher_func *encrypt = wraps ? encrypt_plainly : cipher->encrypt;
        nettle_cipher_func *decrypt = wraps ? decrypt_plainly : cipher->decrypt;
        const size_t choice = below(11);
        m.len -= choice < 4 ? m.len % BLOCK : 0;
        if (choice < 2) {
            SHOW((choice ? encrypt : decrypt), keys.forward);
        } else if (choice == 2) {
            SHOW(NAMED(cbc_encrypt), keys.forward, encrypt, BLOCK, m.iv);
        } else if (choice == 3) {
            SHOW(NAMED(cbc_decrypt), keys.backward, decrypt, BLOCK, m.iv);
        } else if (choice == 4) {
            SHOW(NAMED(cfb_decrypt), keys.forward, encrypt, BLOCK, m.iv);
        } else if (choice == 5) {
            SHOW(NAMED(ctr_crypt), keys.forward, encrypt, BLOCK, m.iv);
        } else if (choice == 6 && m.len >= BLOCK) {
            SHOW(NAMED(xts_encrypt_message), keys.forward, keys.tweak, encrypt, m.iv);
        } else if (choice == 7 && m.len >= BLOCK) {
            SHOW(NAMED(xts_decrypt_message), keys.backward, keys.tweak, decrypt, encrypt, m.iv);
        } else if (choice == 8) {
            cipher->set_encrypt_key(keys.forward, m.in);
        } else if (choice == 9) {
            memcpy(below(2) ? keys.backward : keys.tweak, keys.forward, cipher->context_size);
        } else {
            fill_iv(&m);
        }
    }
    free_keys(keys);
}

// What only the preload replaces -----------------------------------------------------------------

static void show_every_key_length(void) {
    struct twofish_ctx twofish;
    struct serpent_ctx serpent;
    uint8_t key[32];
    for (size_t len = 0; len <= sizeof key; len++) {
        const char *name = "short key";
        fill(key, sizeof key);
        compose(&m, 6);
        twofish_set_key(&twofish, len, key);
        serpent_set_key(&serpent, len, key);
        SHOW(twofish_encrypt, &twofish);
        SHOW(serpent_encrypt, &serpent);
        SHOW(nettle_twofish256.decrypt, &twofish);
        SHOW(nettle_serpent256.decrypt, &serpent);
    }
}

static void show_nettles_list(void) {
    for (const struct nettle_cipher *const *each = nettle_get_ciphers(); *each; each++) {
        const char *name = (*each)->name;
        const struct keys keys = new_keys(*each);
        compose(&m, 38);
        SHOW(NAMED(cbc_encrypt), keys.forward, (*each)->encrypt, (*each)->block_size, m.iv);
        SHOW(NAMED(cbc_decrypt), keys.backward, (*each)->decrypt, (*each)->block_size, m.iv);
        SHOW(NAMED(ctr_crypt), keys.forward, (*each)->encrypt, (*each)->block_size, m.iv);
        free_keys(keys);
    }
}

typedef void function(void);

// Nettle's own function, as Python's ctypes finds it.
static function *from_handle(const char *cipher, const char *suffix) {
    char name[64];
    Dl_info nettle;
    (void)snprintf(name, sizeof name, "nettle_%s%s", cipher, suffix);
    dladdr(dlsym(RTLD_DEFAULT, "nettle_version_major"), &nettle);
    return __extension__(function *) dlsym(dlopen(nettle.dli_fname, RTLD_NOW), name);
}

typedef void set_any_key(void *ctx, size_t len, const uint8_t *key);

// Shows a context, and what Nettle's functions and the program's make of it.
static void show_context(const char *name, const struct nettle_cipher *cipher, const void *ctx) {
    printf("%s context: %llx\n", name, digest_of(ctx, cipher->context_size));
    nettle_cipher_func *handles_encrypt = (nettle_cipher_func *)from_handle(name, "_encrypt");
    nettle_cipher_func *handles_decrypt = (nettle_cipher_func *)from_handle(name, "_decrypt");
    SHOW(handles_encrypt, ctx);
    SHOW(handles_decrypt, ctx);
    SHOW(cipher->encrypt, ctx);
    SHOW(cipher->decrypt, ctx);
}

// Nettle sets the first key, so the preload has seen none when it first encrypts.
static void show_contexts(const char *name, const struct nettle_cipher *cipher,
                          set_any_key *set_key) {
    set_any_key *setters[] = {(set_any_key *)from_handle(name, "_set_key"), set_key};
    void *ctx = calloc(1, cipher->context_size);
    uint8_t key[32];
    for (size_t len = 0; len <= sizeof key; len++) {
        for (size_t i = 0; i < 2; i++) {
            fill(key, sizeof key);
            compose(&m, i ? 6 : 38);
            setters[i](ctx, len, key);
            show_context(name, cipher, ctx);
        }
    }
    const char *const suffixes[] = {"128_set_key", "192_set_key", "256_set_key"};
    for (size_t i = 0; i < 3; i++) {
        nettle_set_key_func *set_fixed_key = (nettle_set_key_func *)from_handle(name, suffixes[i]);
        set_fixed_key(ctx, key);
        show_context(name, cipher, ctx);
    }
    free(ctx);
}

// Whether Moray is at work -----------------------------------------------------------------------

static size_t longest_in_wrapped_xts(const struct nettle_cipher *cipher) {
    const struct keys keys = new_keys(cipher);
    wrapped = cipher;
    NAMED(xts_encrypt_message)(keys.forward, keys.tweak, encrypt_plainly, m.iv, 512, m.out, m.in);
    free_keys(keys);
    const size_t longest = longest_call;
    longest_call = 0;
    return longest;
}

// They end in a padded batch.
static void run_buffered_modes(void) {
    const struct keys keys = new_keys(wrapped);
    NAMED(xts_encrypt_message)(keys.forward, keys.tweak, encrypt_plainly, m.iv, 4080, m.out, m.in);
    NAMED(cfb_decrypt)(keys.forward, wrapped->encrypt, BLOCK, m.iv, 4080, m.out, m.in);
    free_keys(keys);
}

static void show_setter(const struct nettle_cipher *cipher, moray_cipher kind) {
    void *context = keyed(cipher, cipher->set_encrypt_key, m.in);
    printf("%s\n", setter_of(context, kind, m.in));
    free(context);
}

// If a block looks the tables up, a change to one shows, and the same change to another cancels it.
// In S-boxes made from them it does not cancel. Its bytes differ, as those may sum two of them.
static bool twofish_reads_tables(void) {
    struct twofish_ctx ctx = {0};
    uint8_t blocks[3][BLOCK];
    twofish256_set_key(&ctx, m.in);
    twofish_encrypt(&ctx, BLOCK, blocks[0], m.in);
    for (size_t table = 1; table <= 2; table++) {
        for (size_t x = 0; x < 256; x++) {
            ctx.s_box[table][x] ^= 0x01020408;
        }
        twofish_encrypt(&ctx, BLOCK, blocks[table], m.in);
    }
    return memcmp(blocks[0], blocks[1], BLOCK) != 0 && memcmp(blocks[0], blocks[2], BLOCK) == 0;
}

static const uint32_t *subkeys;

static void encrypt_with_subkeys(void) { wrapped->encrypt(subkeys, m.len, m.out, m.in); }

// Either cipher's context starts with 40 words of subkeys.
static size_t subkeys_left_on_stack(const struct nettle_cipher *cipher) {
    const struct keys keys = new_keys(cipher);
    wrapped = cipher;
    subkeys = keys.forward;
    stack_used_by(encrypt_with_subkeys);
    size_t found = 0;
    for (size_t i = 0; i < 40; i++) {
        found += memmem(side_stack, sizeof side_stack, subkeys + i, sizeof *subkeys) != NULL;
    }
    free_keys(keys);
    return found;
}

// Returns false if the word names none.
static bool make_mistake(const char *word, const struct nettle_cipher *cipher) {
    const struct keys keys = new_keys(cipher);
    bool known = true;
    if (strcmp(word, "long-key") == 0) {
        twofish_set_key(keys.forward, 33, m.in);
    } else if (strcmp(word, "partial-ecb") == 0) {
        cipher->encrypt(keys.forward, 17, m.out, m.in);
    } else if (strcmp(word, "partial-cbc") == 0) {
        NAMED(cbc_decrypt)(keys.backward, cipher->decrypt, BLOCK, m.iv, 17, m.out, m.in);
    } else if (strcmp(word, "short-xts") == 0) {
        NAMED(xts_encrypt_message)
        (keys.forward, keys.tweak, cipher->encrypt, m.iv, 15, m.out, m.in);
    } else {
        known = false;
    }
    free_keys(keys);
    return known;
}

int main(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "";
    const struct nettle_cipher *ciphers[] = {
        TWOFISH(256, argc > 2), &NAMED(serpent256), TWOFISH(192, argc > 2), &NAMED(serpent192),
        TWOFISH(128, argc > 2), &NAMED(serpent128), &nettle_aes128};
    compose(&m, 38);
    if (strcmp(word, "all") == 0) {
        for (size_t i = 0; i < sizeof ciphers / sizeof(void *); i++) {
            show_cipher(ciphers[i]);
        }
        show_random_calls(ciphers[0]);
        show_random_calls(ciphers[1]);
        show_every_key_length();
        show_nettles_list();
    } else if (strcmp(word, "contexts") == 0) {
        show_contexts("twofish", &nettle_twofish256, (set_any_key *)twofish_set_key);
        show_contexts("serpent", &nettle_serpent256, (set_any_key *)serpent_set_key);
    } else if (strcmp(word, "tables") == 0) {
        printf("%s\n", twofish_reads_tables() ? "read" : "unread");
    } else if (strcmp(word, "serpent-block") == 0) {
        serpent_encrypt(&(const struct serpent_ctx){0}, BLOCK, m.out, m.in);
    } else if (strcmp(word, "residue") == 0) {
        printf("%zu\n", subkeys_left_on_stack(ciphers[0]) + subkeys_left_on_stack(ciphers[1]));
    } else if (strcmp(word, "setters") == 0) {
        show_setter(ciphers[0], MORAY_TWOFISH);
        show_setter(ciphers[1], MORAY_SERPENT);
    } else if (strcmp(word, "batches") == 0) {
        printf("%zu\n", longest_in_wrapped_xts(ciphers[1]));
        printf("%zu\n", longest_in_wrapped_xts(&nettle_aes128));
    } else if (strcmp(word, "stack") == 0) {
        for (size_t i = 0; i < 2; i++) {
            wrapped = ciphers[i];
            printf("%zu\n", stack_used_by(run_buffered_modes));
        }
    } else if (strcmp(word, "unwrapped") == 0) {
        for (size_t i = 0; i < 2; i++) {
            const struct keys keys = new_keys(ciphers[i]);
            show_fast_modes(ciphers[i]->name, keys, ciphers[i]->encrypt, ciphers[i]->decrypt);
            free_keys(keys);
        }
    } else if (!make_mistake(word, ciphers[0])) {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
