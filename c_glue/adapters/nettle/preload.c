// libmoray-nettle-preload.so: replaces Nettle's Twofish and Serpent, and the modes that would cut a
// message up.
//
// dlsym on Nettle's handle still finds Nettle's functions, and some of those call ours. So either
// library may set a context that the other then reads, and contexts hold Nettle's own bytes, which
// are the raw layer's standard schedules.
#define _DEFAULT_SOURCE  // for explicit_bzero

#include <pthread.h>

#include "adapters/preloads.h"

#define OURS(name) nettle_##name
#define NETTLES(name) HIDDEN(nettle_##name, HOST_VERSION, NULL)
#include "modes.h"

#define STANDS_IN(name) ONLY_FOR(HOST_VERSION, "nettle_" #name)
STANDS_IN(cbc_encrypt);
STANDS_IN(cbc_decrypt);
STANDS_IN(cfb_decrypt);
STANDS_IN(ctr_crypt);
STANDS_IN(xts_encrypt_message);
STANDS_IN(xts_decrypt_message);
STANDS_IN(twofish_set_key);
STANDS_IN(twofish_encrypt);
STANDS_IN(twofish_decrypt);
STANDS_IN(serpent_encrypt);
STANDS_IN(serpent_decrypt);

_Static_assert(offsetof(struct twofish_ctx, s_box) == 40 * sizeof(uint32_t),
               "Nettle's Twofish has its tables after its subkeys");

static struct choices {
    moray_raw twofish, serpent;
    bool leaves_twofish;      // to Nettle, as no constant-time kernel here can use its tables
    size_t shortest_serpent;  // the least length that wins back the conversion of a context
} chosen;
static atomic_bool has_chosen;

// On x86-64, Nettle has assembly for Serpent, and Moray converts quickly only with AVX2.
static size_t shortest_serpent(void) {
#ifdef __x86_64__
    static uint32_t storage[MORAY_KEY_MAX_SIZE / sizeof(uint32_t)];
    moray_key *key = (moray_key *)storage;
    moray_key_init(key, sizeof storage, MORAY_SERPENT, (const uint8_t[16]){0}, 16, 0);
    return strstr(moray_key_kernel(key), "-avx") ? 0 : 8 * BLOCK;
#else
    return 2 * BLOCK;
#endif
}

static void choose_now(void) {
    chosen.leaves_twofish =
        moray_raw_choose(&chosen.twofish, MORAY_TWOFISH, MORAY_RAW_STANDARD_SCHEDULE) != MORAY_OK;
    moray_raw_choose(&chosen.serpent, MORAY_SERPENT, MORAY_RAW_STANDARD_SCHEDULE);
    chosen.shortest_serpent = shortest_serpent();
    atomic_store_explicit(&has_chosen, true, memory_order_release);
}

// Any call may be the first: Nettle sets keys too, and other libraries' constructors run before a
// preloaded one's.
static inline const struct choices *choices(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&has_chosen, memory_order_acquire)) {
        pthread_once(&once, choose_now);
    }
    return &chosen;
}

static void set_twofish_key(struct twofish_ctx *ctx, size_t length, const uint8_t *key) {
    assert(length <= TWOFISH_MAX_KEY_SIZE);
    if (choices()->leaves_twofish) {
        NETTLES(twofish_set_key)(ctx, length, key);
    } else if (length > 0) {
        moray_raw_set_key(&chosen.twofish, ctx, key, length);
    } else {  // Nettle takes an empty key, which is all padding
        moray_raw_set_key(&chosen.twofish, ctx, (const uint8_t[16]){0}, 16);
    }
}

MORAY_API void twofish_set_key(struct twofish_ctx *ctx, size_t length, const uint8_t *key) {
    set_twofish_key(ctx, length, key);
}

// Nettle's own descriptors and fixed-size set-ups keep to its own functions if it was linked with
// -Bsymbolic-functions. Serpent's key set-up stays Nettle's.
#define DESCRIPTOR(cipher, bits, set_key)                                    \
    MORAY_API const struct nettle_cipher nettle_##cipher##bits =             \
        DESCRIBE(cipher, bits, set_key, cipher##_encrypt, cipher##_decrypt); \
    STANDS_IN(cipher##bits)

#define FIXED_SIZE(bits)                                                                  \
    MORAY_API void twofish##bits##_set_key(struct twofish_ctx *ctx, const uint8_t *key) { \
        set_twofish_key(ctx, (bits) / 8, key);                                            \
    }                                                                                     \
    STANDS_IN(twofish##bits##_set_key);                                                   \
    static void set_serpent##bits##_key(struct serpent_ctx *ctx, const uint8_t *key) {    \
        NETTLES(serpent##bits##_set_key)(ctx, key);                                       \
    }                                                                                     \
    DESCRIPTOR(twofish, bits, twofish##bits##_set_key);                                   \
    DESCRIPTOR(serpent, bits, set_serpent##bits##_key)

FIXED_SIZE(128);
FIXED_SIZE(192);
FIXED_SIZE(256);

// An empty call stays here, for wrappers.h.
static inline bool leaves_serpent(size_t length) {
    return length < choices()->shortest_serpent && length > 0;
}

// Outside a mode, decrypting one Serpent block does not win back the conversion.
#define BLOCK_FUNCTIONS(verb, direction)                                                      \
    MORAY_API void twofish_##verb(const struct twofish_ctx *ctx, size_t length, uint8_t *dst, \
                                  const uint8_t *src) {                                       \
        if (choices()->leaves_twofish) {                                                      \
            NETTLES(twofish_##verb)(ctx, length, dst, src);                                   \
        } else {                                                                              \
            crypt_blocks(&chosen.twofish, direction, ctx, length, dst, src);                  \
        }                                                                                     \
    }                                                                                         \
    MORAY_API void serpent_##verb(const struct serpent_ctx *ctx, size_t length, uint8_t *dst, \
                                  const uint8_t *src) {                                       \
        if (leaves_serpent(length) || ((direction) == MORAY_DECRYPT && length == BLOCK)) {    \
            NETTLES(serpent_##verb)(ctx, length, dst, src);                                   \
        } else {                                                                              \
            crypt_blocks(&chosen.serpent, direction, ctx, length, dst, src);                  \
        }                                                                                     \
    }

BLOCK_FUNCTIONS(encrypt, MORAY_ENCRYPT)
BLOCK_FUNCTIONS(decrypt, MORAY_DECRYPT)

// These addresses come from the dynamic linker, and so equal those that the program holds, even if
// it is not position-independent. Linking with -Bsymbolic would lose that.
static inline const moray_raw *kernels_of(nettle_cipher_func *f, moray_direction direction,
                                          size_t length) {
    const bool encrypts = direction == MORAY_ENCRYPT;
    if (f == (nettle_cipher_func *)(encrypts ? twofish_encrypt : twofish_decrypt)) {
        return choices()->leaves_twofish ? NULL : &chosen.twofish;
    }
    if (f == (nettle_cipher_func *)(encrypts ? serpent_encrypt : serpent_decrypt)) {
        return leaves_serpent(length) ? NULL : &chosen.serpent;
    }
    return NULL;
}
