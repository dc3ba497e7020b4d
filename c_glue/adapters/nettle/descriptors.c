// libmoray-nettle.so: what moray_nettle.h declares.
#define _DEFAULT_SOURCE  // for explicit_bzero

#include "adapters/raw_kernels.h"
#include "moray_nettle.h"

#define OURS(name) moray_nettle_##name
#define NETTLES(name) nettle_##name
#include "modes.h"

#define BLOCK_FUNCTION(name, kernels, direction)                                         \
    static void name(const void *ctx, size_t length, uint8_t *dst, const uint8_t *src) { \
        crypt_blocks(&(kernels), direction, ctx, length, dst, src);                      \
    }

#define DESCRIPTOR(cipher, bits, suffix)                                             \
    static void set_##cipher##bits##suffix(void *ctx, const uint8_t *key) {          \
        choose_kernels();                                                            \
        moray_raw_set_key(&cipher##suffix##_kernels, ctx, key, (bits) / 8);          \
    }                                                                                \
    const struct nettle_cipher moray_nettle_##cipher##bits##suffix =                 \
        DESCRIBE(cipher, bits, set_##cipher##bits##suffix, encrypt_##cipher##suffix, \
                 decrypt_##cipher##suffix)

#define FAMILY(cipher, suffix)                                                        \
    BLOCK_FUNCTION(encrypt_##cipher##suffix, cipher##suffix##_kernels, MORAY_ENCRYPT) \
    BLOCK_FUNCTION(decrypt_##cipher##suffix, cipher##suffix##_kernels, MORAY_DECRYPT) \
    DESCRIPTOR(cipher, 128, suffix);                                                  \
    DESCRIPTOR(cipher, 192, suffix);                                                  \
    DESCRIPTOR(cipher, 256, suffix)

FAMILY(twofish, );
FAMILY(twofish, _ct);
FAMILY(serpent, );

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
