// libmoray-nettle-preload.so: replaces Nettle's Twofish and Serpent, and the modes that would cut a
// message up.
//
// dlsym on Nettle's handle still finds Nettle's functions, and some of those call ours. So either
// library may set a context that the other then reads, and contexts hold Nettle's own bytes, which
// are the raw layer's standard schedules.
#define _DEFAULT_SOURCE  // for explicit_bzero

#include <pthread.h>

#include "../preloads.h"

#define OURS(name) nettle_##name
#define NETTLES(name) HIDDEN(nettle_##name, HOST_VERSION, NULL)
#include "modes.h"

// All that it replaces. Nettle's headers put nettle_ before the names of the functions below.
ONLY_FOR(HOST_VERSION, "nettle_cbc_encrypt");
ONLY_FOR(HOST_VERSION, "nettle_cbc_decrypt");
ONLY_FOR(HOST_VERSION, "nettle_cfb_decrypt");
ONLY_FOR(HOST_VERSION, "nettle_ctr_crypt");
ONLY_FOR(HOST_VERSION, "nettle_xts_encrypt_message");
ONLY_FOR(HOST_VERSION, "nettle_xts_decrypt_message");
ONLY_FOR(HOST_VERSION, "nettle_twofish_set_key");
ONLY_FOR(HOST_VERSION, "nettle_twofish128_set_key");
ONLY_FOR(HOST_VERSION, "nettle_twofish192_set_key");
ONLY_FOR(HOST_VERSION, "nettle_twofish256_set_key");
ONLY_FOR(HOST_VERSION, "nettle_twofish_encrypt");
ONLY_FOR(HOST_VERSION, "nettle_twofish_decrypt");
ONLY_FOR(HOST_VERSION, "nettle_serpent_encrypt");
ONLY_FOR(HOST_VERSION, "nettle_serpent_decrypt");
ONLY_FOR(HOST_VERSION, "nettle_twofish128");
ONLY_FOR(HOST_VERSION, "nettle_twofish192");
ONLY_FOR(HOST_VERSION, "nettle_twofish256");
ONLY_FOR(HOST_VERSION, "nettle_serpent128");
ONLY_FOR(HOST_VERSION, "nettle_serpent192");
ONLY_FOR(HOST_VERSION, "nettle_serpent256");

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
// -Bsymbolic-functions, so they are replaced too. Serpent's key set-up stays Nettle's.

MORAY_API void twofish128_set_key(struct twofish_ctx *ctx, const uint8_t *key) {
    set_twofish_key(ctx, 16, key);
}
MORAY_API void twofish192_set_key(struct twofish_ctx *ctx, const uint8_t *key) {
    set_twofish_key(ctx, 24, key);
}
MORAY_API void twofish256_set_key(struct twofish_ctx *ctx, const uint8_t *key) {
    set_twofish_key(ctx, 32, key);
}

static void set_serpent128_key(struct serpent_ctx *ctx, const uint8_t *key) {
    NETTLES(serpent128_set_key)(ctx, key);
}
static void set_serpent192_key(struct serpent_ctx *ctx, const uint8_t *key) {
    NETTLES(serpent192_set_key)(ctx, key);
}
static void set_serpent256_key(struct serpent_ctx *ctx, const uint8_t *key) {
    NETTLES(serpent256_set_key)(ctx, key);
}

MORAY_API const struct nettle_cipher nettle_twofish128 =
    DESCRIBE(twofish, 128, twofish128_set_key, twofish_encrypt, twofish_decrypt);
MORAY_API const struct nettle_cipher nettle_twofish192 =
    DESCRIBE(twofish, 192, twofish192_set_key, twofish_encrypt, twofish_decrypt);
MORAY_API const struct nettle_cipher nettle_twofish256 =
    DESCRIBE(twofish, 256, twofish256_set_key, twofish_encrypt, twofish_decrypt);
MORAY_API const struct nettle_cipher nettle_serpent128 =
    DESCRIBE(serpent, 128, set_serpent128_key, serpent_encrypt, serpent_decrypt);
MORAY_API const struct nettle_cipher nettle_serpent192 =
    DESCRIBE(serpent, 192, set_serpent192_key, serpent_encrypt, serpent_decrypt);
MORAY_API const struct nettle_cipher nettle_serpent256 =
    DESCRIBE(serpent, 256, set_serpent256_key, serpent_encrypt, serpent_decrypt);

// An empty call stays here, for wrappers.h.
static inline bool leaves_serpent(size_t length) {
    return length < choices()->shortest_serpent && length > 0;
}

MORAY_API void twofish_encrypt(const struct twofish_ctx *ctx, size_t length, uint8_t *dst,
                               const uint8_t *src) {
    if (choices()->leaves_twofish) {
        NETTLES(twofish_encrypt)(ctx, length, dst, src);
    } else {
        crypt_blocks(&chosen.twofish, MORAY_ENCRYPT, ctx, length, dst, src);
    }
}

MORAY_API void twofish_decrypt(const struct twofish_ctx *ctx, size_t length, uint8_t *dst,
                               const uint8_t *src) {
    if (choices()->leaves_twofish) {
        NETTLES(twofish_decrypt)(ctx, length, dst, src);
    } else {
        crypt_blocks(&chosen.twofish, MORAY_DECRYPT, ctx, length, dst, src);
    }
}

MORAY_API void serpent_encrypt(const struct serpent_ctx *ctx, size_t length, uint8_t *dst,
                               const uint8_t *src) {
    if (leaves_serpent(length)) {
        NETTLES(serpent_encrypt)(ctx, length, dst, src);
    } else {
        crypt_blocks(&chosen.serpent, MORAY_ENCRYPT, ctx, length, dst, src);
    }
}

// Outside a mode, decrypting one block never wins back the conversion.
MORAY_API void serpent_decrypt(const struct serpent_ctx *ctx, size_t length, uint8_t *dst,
                               const uint8_t *src) {
    if (leaves_serpent(length) || length == BLOCK) {
        NETTLES(serpent_decrypt)(ctx, length, dst, src);
    } else {
        crypt_blocks(&chosen.serpent, MORAY_DECRYPT, ctx, length, dst, src);
    }
}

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
