// ECB and CBC. They use no stream for the message, as OpenSSL lets padding change in the middle.
#include <openssl/crypto.h>
#include <string.h>

#include "context.h"

static int crypt_blocks(struct context *context, uint8_t *out, const uint8_t *in, size_t len) {
    const moray_key *key = context->keys->data;
    const bool encrypts = context->direction == MORAY_ENCRYPT;
    if (len % BLOCK != 0) {
        return refuse_status(context, MORAY_ERROR_PARTIAL_BLOCK);
    }
    in = without_overlap(out, in, len);
    if (context->algorithm.mode->moray == MORAY_MODE_ECB) {
        return check_status(context,
                            (encrypts ? moray_ecb_encrypt : moray_ecb_decrypt)(key, out, in, len));
    }
    return check_status(context, (encrypts ? moray_cbc_encrypt : moray_cbc_decrypt)(
                                     key, context->running_iv, out, in, len));
}

int blocks_cipher(void *cctx, unsigned char *out, size_t *outl, size_t outsize,
                  const unsigned char *in, size_t inl) {
    *outl = inl;
    return check_key(cctx) && check_room(cctx, outsize, inl) && crypt_blocks(cctx, out, in, inl);
}

int blocks_update(void *cctx, unsigned char *out, size_t *outl, size_t outsize,
                  const unsigned char *in, size_t inl) {
    struct context *context = cctx;
    const size_t held = context->held_len;
    const size_t total = held + inl;
    // The last block of a ciphertext waits for the final call, which removes its padding.
    const bool keeps_a_block = context->is_padded && context->direction == MORAY_DECRYPT;
    const size_t kept = keeps_a_block && total > 0 ? (total - 1) % BLOCK + 1 : total % BLOCK;
    const size_t ready = total - kept;
    if (held == 0 && kept == 0) {
        return blocks_cipher(context, out, outl, outsize, in, inl);
    }
    if (!check_key(context) || !check_room(context, outsize, ready)) {
        return 0;
    }
    if ((!in && inl > 0) || (!out && ready > 0)) {
        return refuse_status(context, MORAY_ERROR_NULL_POINTER);
    }
    in = in ? in : context->held;  // memcpy takes no NULL, even for no bytes
    *outl = ready;
    context->held_len = kept;
    if (ready == 0) {
        memmove(context->held + held, in, inl);
        return 1;
    }
    uint8_t tail[BLOCK];
    memcpy(tail, in + inl - kept, kept);
    if (held > 0) {
        // Joining the pieces in `out` keeps the kernels' batches whole, and works in place.
        memmove(out + held, in, ready - held);
        memcpy(out, context->held, held);
        in = out;
    }
    memcpy(context->held, tail, kept);
    OPENSSL_cleanse(tail, sizeof tail);
    return crypt_blocks(context, out, in, ready);
}

// Moray's stream checks the padding in constant time.
static int unpad(struct context *context, uint8_t *out, size_t *written, size_t out_size) {
    const bool is_ecb = context->algorithm.mode->moray == MORAY_MODE_ECB;
    moray_stream *stream = &context->stream;
    uint8_t last[BLOCK];
    const int done =
        check_status(context,
                     moray_stream_start(stream, context->keys->data,
                                        is_ecb ? MORAY_MODE_ECB_PKCS7 : MORAY_MODE_CBC_PKCS7,
                                        MORAY_DECRYPT, context->running_iv, context->iv_len, 0)) &&
        check_status(context,
                     moray_stream_update(stream, last, BLOCK, written, context->held, BLOCK)) &&
        check_status(context, moray_stream_finish(stream, last, BLOCK, written, NULL, 0)) &&
        check_room(context, out_size, *written);
    if (done) {
        memcpy(out, last, *written);
        memcpy(context->running_iv, context->held, BLOCK);
        context->held_len = 0;
    }
    OPENSSL_cleanse(last, sizeof last);
    return done;
}

int blocks_final(void *cctx, unsigned char *out, size_t *outl, size_t outsize) {
    struct context *context = cctx;
    const size_t missing = BLOCK - context->held_len;
    if (!context->is_padded && missing == BLOCK) {
        return empty_final(context, out, outl, outsize);
    }
    if (!check_key(context)) {
        return 0;
    }
    if (!out) {
        return refuse_status(context, MORAY_ERROR_NULL_POINTER);
    }
    if (context->is_padded && context->direction == MORAY_ENCRYPT) {
        memset(context->held + context->held_len, (int)missing, missing);
    } else if (missing > 0) {
        return refuse_status(context, MORAY_ERROR_PARTIAL_BLOCK);
    } else if (context->is_padded) {
        return unpad(context, out, outl, outsize);
    }
    context->held_len = 0;
    return blocks_cipher(context, out, outl, outsize, context->held, BLOCK);
}
