// Nettle's modes on the raw layer. descriptors.c and preload.c each include this, having defined
//   OURS(name)     its own name for the mode that Nettle calls `name`
//   NETTLES(name)  Nettle's own function for it
// and each defines kernels_of.
#ifndef MORAY_ADAPTERS_NETTLE_MODES_H
#define MORAY_ADAPTERS_NETTLE_MODES_H

// Nettle reports a bad length by failing an assertion, and the raw layer checks none.
#undef NDEBUG
#include <assert.h>
#include <nettle/cbc.h>
#include <nettle/cfb.h>
#include <nettle/ctr.h>
#include <nettle/nettle-meta.h>
#include <nettle/serpent.h>
#include <nettle/twofish.h>
#include <nettle/xts.h>
#include <string.h>

#include "moray_raw.h"
#include "wrappers.h"

_Static_assert(sizeof(struct twofish_ctx) >= MORAY_RAW_TWOFISH_SIZE &&
                   sizeof(struct serpent_ctx) >= MORAY_RAW_SERPENT_SIZE,
               "Nettle's contexts hold the schedules");

// Initialises a struct nettle_cipher.
#define DESCRIBE(cipher, bits, set_key, encrypt_blocks, decrypt_blocks)                          \
    {                                                                                            \
        .name = #cipher #bits, .context_size = sizeof(struct cipher##_ctx), .block_size = BLOCK, \
        .key_size = (bits) / 8, .set_encrypt_key = (nettle_set_key_func *)(set_key),             \
        .set_decrypt_key = (nettle_set_key_func *)(set_key),                                     \
        .encrypt = (nettle_cipher_func *)(encrypt_blocks),                                       \
        .decrypt = (nettle_cipher_func *)(decrypt_blocks)                                        \
    }

// The kernels behind a block function of ours in that direction, or NULL for any other function.
// Also NULL if Nettle's own code should have a call of this length.
static inline const moray_raw *kernels_of(nettle_cipher_func *f, moray_direction direction,
                                          size_t length);

static inline void crypt_blocks(const moray_raw *raw, moray_direction direction, const void *ctx,
                                size_t length, uint8_t *dst, const uint8_t *src) {
    assert(length % BLOCK == 0);
    if (length == 0) {
        moray_nettle_note_empty_call();
    } else if (direction == MORAY_ENCRYPT) {
        moray_raw_ecb_encrypt(raw, ctx, dst, src, length);
    } else {
        moray_raw_ecb_decrypt(raw, ctx, dst, src, length);
    }
}

// The modes leave a bad length to Nettle, which then fails in its own way.
static inline const moray_raw *cbc_kernels(nettle_cipher_func *f, moray_direction direction,
                                           size_t block_size, size_t length) {
    return block_size == BLOCK && length % BLOCK == 0 ? kernels_of(f, direction, length) : NULL;
}

// NOLINTBEGIN(misc-definitions-in-headers): each library includes this once

MORAY_API void OURS(cbc_encrypt)(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                 uint8_t *iv, size_t length, uint8_t *dst, const uint8_t *src) {
    const moray_raw *raw = cbc_kernels(f, MORAY_ENCRYPT, block_size, length);
    if (raw) {
        moray_raw_cbc_encrypt(raw, ctx, iv, dst, src, length);
    } else {
        NETTLES(cbc_encrypt)(ctx, f, block_size, iv, length, dst, src);
    }
}

MORAY_API void OURS(cbc_decrypt)(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                 uint8_t *iv, size_t length, uint8_t *dst, const uint8_t *src) {
    const moray_raw *raw = cbc_kernels(f, MORAY_DECRYPT, block_size, length);
    if (raw) {
        moray_raw_cbc_decrypt(raw, ctx, iv, dst, src, length);
    } else {
        NETTLES(cbc_decrypt)(ctx, f, block_size, iv, length, dst, src);
    }
}

// Nettle has its own way with the IV after a partial block.
MORAY_API void OURS(cfb_decrypt)(const void *ctx, nettle_cipher_func *f, size_t block_size,
                                 uint8_t *iv, size_t length, uint8_t *dst, const uint8_t *src) {
    const moray_raw *raw = block_size == BLOCK ? kernels_of(f, MORAY_ENCRYPT, length) : NULL;
    const size_t done = raw ? length - length % BLOCK : 0;
    if (done > 0) {
        moray_raw_cfb_decrypt(raw, ctx, iv, dst, src, done);
    }
    if (done < length) {
        NETTLES(cfb_decrypt)(ctx, f, block_size, iv, length - done, dst + done, src + done);
    }
}

MORAY_API void OURS(ctr_crypt)(const void *ctx, nettle_cipher_func *f, size_t block_size,
                               uint8_t *ctr, size_t length, uint8_t *dst, const uint8_t *src) {
    const moray_raw *raw = block_size == BLOCK ? kernels_of(f, MORAY_ENCRYPT, length) : NULL;
    if (raw) {
        moray_raw_ctr(raw, ctx, ctr, dst, src, length);
    } else {
        NETTLES(ctr_crypt)(ctx, f, block_size, ctr, length, dst, src);
    }
}

MORAY_API void OURS(xts_encrypt_message)(const void *enc_ctx, const void *twk_ctx,
                                         nettle_cipher_func *encf, const uint8_t *tweak,
                                         size_t length, uint8_t *dst, const uint8_t *src) {
    const moray_raw *raw = length >= BLOCK ? kernels_of(encf, MORAY_ENCRYPT, length) : NULL;
    if (raw) {
        uint8_t mask[BLOCK];
        encf(twk_ctx, BLOCK, mask, tweak);
        moray_raw_xts_encrypt(raw, enc_ctx, mask, dst, src, length);
        explicit_bzero(mask, sizeof mask);
    } else if (!moray_nettle_wrapped_xts(enc_ctx, twk_ctx, encf, encf, tweak, length, dst, src)) {
        NETTLES(xts_encrypt_message)(enc_ctx, twk_ctx, encf, tweak, length, dst, src);
    }
}

MORAY_API void OURS(xts_decrypt_message)(const void *dec_ctx, const void *twk_ctx,
                                         nettle_cipher_func *decf, nettle_cipher_func *encf,
                                         const uint8_t *tweak, size_t length, uint8_t *dst,
                                         const uint8_t *src) {
    const moray_raw *raw = length >= BLOCK ? kernels_of(decf, MORAY_DECRYPT, length) : NULL;
    if (raw) {
        uint8_t mask[BLOCK];
        encf(twk_ctx, BLOCK, mask, tweak);
        moray_raw_xts_decrypt(raw, dec_ctx, mask, dst, src, length);
        explicit_bzero(mask, sizeof mask);
    } else if (!moray_nettle_wrapped_xts(dec_ctx, twk_ctx, decf, encf, tweak, length, dst, src)) {
        NETTLES(xts_decrypt_message)(dec_ctx, twk_ctx, decf, encf, tweak, length, dst, src);
    }
}

// NOLINTEND(misc-definitions-in-headers)

#endif
