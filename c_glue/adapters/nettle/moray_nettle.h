/* Moray's ciphers for Nettle. Link with -lmoray-nettle -lnettle. SPDX-License-Identifier: MIT */
#ifndef MORAY_NETTLE_H
#define MORAY_NETTLE_H

#include <nettle/nettle-meta.h>

#include "moray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of nettle_twofish256 and its kin. A context has the size and alignment of Nettle's but
 * other contents, so give it only to the functions of the descriptor that set it. */
MORAY_API extern const struct nettle_cipher moray_nettle_twofish128, moray_nettle_twofish192,
    moray_nettle_twofish256;
MORAY_API extern const struct nettle_cipher moray_nettle_serpent128, moray_nettle_serpent192,
    moray_nettle_serpent256;

/* Those are constant-time, unless the environment has MORAY_VARIABLE_TIME=1. These insist. */
MORAY_API extern const struct nettle_cipher moray_nettle_twofish128_ct, moray_nettle_twofish192_ct,
    moray_nettle_twofish256_ct;

/* Nettle's modes take the descriptors' functions, but feed them a block or 512 bytes at a time.
 * These have the same parameters and results, and pass the whole message. They hand any other
 * cipher on to Nettle. */
MORAY_API void moray_nettle_cbc_encrypt(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                        uint8_t *iv, size_t length, uint8_t *dst,
                                        const uint8_t *src);
MORAY_API void moray_nettle_cbc_decrypt(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                        uint8_t *iv, size_t length, uint8_t *dst,
                                        const uint8_t *src);
MORAY_API void moray_nettle_cfb_decrypt(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                        uint8_t *iv, size_t length, uint8_t *dst,
                                        const uint8_t *src);
MORAY_API void moray_nettle_ctr_crypt(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                      uint8_t *ctr, size_t length, uint8_t *dst,
                                      const uint8_t *src);
MORAY_API void moray_nettle_xts_encrypt_message(const void *enc_ctx, const void *twk_ctx,
                                                nettle_cipher_func *encf, const uint8_t *tweak,
                                                size_t length, uint8_t *dst, const uint8_t *src);
MORAY_API void moray_nettle_xts_decrypt_message(const void *dec_ctx, const void *twk_ctx,
                                                nettle_cipher_func *decf, nettle_cipher_func *encf,
                                                const uint8_t *tweak, size_t length, uint8_t *dst,
                                                const uint8_t *src);

#ifdef __cplusplus
}
#endif

#endif
