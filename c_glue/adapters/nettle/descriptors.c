// libmoray-nettle.so: what moray_nettle.h declares.
#define _DEFAULT_SOURCE  // for explicit_bzero

#include "../raw_kernels.h"
#include "moray_nettle.h"

#define OURS(name) moray_nettle_##name
#define NETTLES(name) nettle_##name
#include "modes.h"

// Nettle's callbacks take no argument that could say which kernels or key size they are for.

static void set_key(const moray_raw *raw, void *ctx, const uint8_t *key, size_t bits) {
    choose_kernels();
    moray_raw_set_key(raw, ctx, key, bits / 8);
}

static void encrypt_twofish(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&twofish_kernels, MORAY_ENCRYPT, ctx, length, dst, src);
}
static void decrypt_twofish(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&twofish_kernels, MORAY_DECRYPT, ctx, length, dst, src);
}
static void set_twofish128(void *ctx, const uint8_t *key) {
    set_key(&twofish_kernels, ctx, key, 128);
}
static void set_twofish192(void *ctx, const uint8_t *key) {
    set_key(&twofish_kernels, ctx, key, 192);
}
static void set_twofish256(void *ctx, const uint8_t *key) {
    set_key(&twofish_kernels, ctx, key, 256);
}

const struct nettle_cipher moray_nettle_twofish128 =
    DESCRIBE(twofish, 128, set_twofish128, encrypt_twofish, decrypt_twofish);
const struct nettle_cipher moray_nettle_twofish192 =
    DESCRIBE(twofish, 192, set_twofish192, encrypt_twofish, decrypt_twofish);
const struct nettle_cipher moray_nettle_twofish256 =
    DESCRIBE(twofish, 256, set_twofish256, encrypt_twofish, decrypt_twofish);

static void encrypt_twofish_ct(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&twofish_ct_kernels, MORAY_ENCRYPT, ctx, length, dst, src);
}
static void decrypt_twofish_ct(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&twofish_ct_kernels, MORAY_DECRYPT, ctx, length, dst, src);
}
static void set_twofish128_ct(void *ctx, const uint8_t *key) {
    set_key(&twofish_ct_kernels, ctx, key, 128);
}
static void set_twofish192_ct(void *ctx, const uint8_t *key) {
    set_key(&twofish_ct_kernels, ctx, key, 192);
}
static void set_twofish256_ct(void *ctx, const uint8_t *key) {
    set_key(&twofish_ct_kernels, ctx, key, 256);
}

const struct nettle_cipher moray_nettle_twofish128_ct =
    DESCRIBE(twofish, 128, set_twofish128_ct, encrypt_twofish_ct, decrypt_twofish_ct);
const struct nettle_cipher moray_nettle_twofish192_ct =
    DESCRIBE(twofish, 192, set_twofish192_ct, encrypt_twofish_ct, decrypt_twofish_ct);
const struct nettle_cipher moray_nettle_twofish256_ct =
    DESCRIBE(twofish, 256, set_twofish256_ct, encrypt_twofish_ct, decrypt_twofish_ct);

static void encrypt_serpent(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&serpent_kernels, MORAY_ENCRYPT, ctx, length, dst, src);
}
static void decrypt_serpent(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) {
    crypt_blocks(&serpent_kernels, MORAY_DECRYPT, ctx, length, dst, src);
}
static void set_serpent128(void *ctx, const uint8_t *key) {
    set_key(&serpent_kernels, ctx, key, 128);
}
static void set_serpent192(void *ctx, const uint8_t *key) {
    set_key(&serpent_kernels, ctx, key, 192);
}
static void set_serpent256(void *ctx, const uint8_t *key) {
    set_key(&serpent_kernels, ctx, key, 256);
}

const struct nettle_cipher moray_nettle_serpent128 =
    DESCRIBE(serpent, 128, set_serpent128, encrypt_serpent, decrypt_serpent);
const struct nettle_cipher moray_nettle_serpent192 =
    DESCRIBE(serpent, 192, set_serpent192, encrypt_serpent, decrypt_serpent);
const struct nettle_cipher moray_nettle_serpent256 =
    DESCRIBE(serpent, 256, set_serpent256, encrypt_serpent, decrypt_serpent);

static inline const moray_raw *kernels_of(nettle_cipher_func *f, moray_direction direction,
                                          size_t length) {
    (void)length;
    const bool encrypts = direction == MORAY_ENCRYPT;
    if (f == (encrypts ? encrypt_twofish : decrypt_twofish)) {
        return &twofish_kernels;
    }
    if (f == (encrypts ? encrypt_twofish_ct : decrypt_twofish_ct)) {
        return &twofish_ct_kernels;
    }
    return f == (encrypts ? encrypt_serpent : decrypt_serpent) ? &serpent_kernels : NULL;
}
