// libmoray-nettle-preload.so: replaces Nettle's Twofish and Serpent, and the modes that would cut a
// message up. A program can still reach Nettle's own functions, so see contexts.h.
#include <pthread.h>

#include "adapters/preloads.h"
#include "contexts.h"

enum { CACHE_LINE_BITS = 512 };

#define OURS(name) nettle_##name
#define NETTLES(name) HIDDEN(nettle_##name, HOST_VERSION, NULL)
#define RUN(function, raw, ctx, ...)                                                        \
    do {                                                                                    \
        const struct moray_nettle_reader *reader = (const void *)(raw);                     \
        if (!reader->convert) {                                                             \
            function(raw, ctx, __VA_ARGS__);                                                \
        } else {                                                                            \
            uint8_t *schedule = __builtin_alloca_with_align(reader->size, CACHE_LINE_BITS); \
            reader->convert(schedule + reader->offset, ctx);                                \
            function(raw, schedule, __VA_ARGS__);                                           \
            wipe(schedule, reader->size);                                                   \
        }                                                                                   \
    } while (0)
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

static struct moray_nettle_contexts contexts;
static atomic_bool chosen;

static void choose_now(void) {
    moray_nettle_choose(&contexts);
    atomic_store_explicit(&chosen, true, memory_order_release);
}

// Any call may be the first: Nettle sets keys too, and other libraries' constructors run before a
// preloaded one's.
static inline const struct moray_nettle_contexts *choices(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&chosen, memory_order_acquire)) {
        pthread_once(&once, choose_now);
    }
    return &contexts;
}

static void set_twofish_key(struct twofish_ctx *ctx, size_t length, const uint8_t *key) {
    assert(length <= TWOFISH_MAX_KEY_SIZE);
    if (choices()->leaves_twofish) {
        NETTLES(twofish_set_key)(ctx, length, key);
    } else if (length > 0) {
        moray_raw_set_key(&contexts.twofish_writer, ctx, key, length);
    } else {  // Nettle takes an empty key, which is all padding
        moray_raw_set_key(&contexts.twofish_writer, ctx, (const uint8_t[16]){0}, 16);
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

// Of Serpent. An empty call stays here, for wrappers.h.
static inline bool is_left_to_nettle(moray_direction direction, size_t length) {
    const unsigned counts = choices()->left_to_nettle[direction];
    return length > 0 && length < 8 * BLOCK && counts >> length / BLOCK & 1;
}

// Outside a mode, decrypting one Serpent block does not win back the conversion.
#define BLOCK_FUNCTIONS(verb, direction)                                                      \
    MORAY_API void twofish_##verb(const struct twofish_ctx *ctx, size_t length, uint8_t *dst, \
                                  const uint8_t *src) {                                       \
        if (choices()->leaves_twofish) {                                                      \
            NETTLES(twofish_##verb)(ctx, length, dst, src);                                   \
        } else {                                                                              \
            crypt_blocks(&contexts.twofish.raw, direction, ctx, length, dst, src);            \
        }                                                                                     \
    }                                                                                         \
    MORAY_API void serpent_##verb(const struct serpent_ctx *ctx, size_t length, uint8_t *dst, \
                                  const uint8_t *src) {                                       \
        if (is_left_to_nettle(direction, length) ||                                           \
            ((direction) == MORAY_DECRYPT && length == BLOCK)) {                              \
            NETTLES(serpent_##verb)(ctx, length, dst, src);                                   \
        } else {                                                                              \
            crypt_blocks(&contexts.serpent.raw, direction, ctx, length, dst, src);            \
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
        return choices()->leaves_twofish ? NULL : &contexts.twofish.raw;
    }
    if (f == (nettle_cipher_func *)(encrypts ? serpent_encrypt : serpent_decrypt)) {
        return is_left_to_nettle(direction, length) ? NULL : &contexts.serpent.raw;
    }
    return NULL;
}
