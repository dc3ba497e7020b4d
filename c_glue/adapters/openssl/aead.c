// GCM and OCB. A stream starts at its first byte, as key, nonce and lengths come in any order.
#define _DEFAULT_SOURCE  // for getentropy

#include <unistd.h>

#include "context.h"

static bool is_gcm(const struct context *context) {
    return context->algorithm.mode->moray == MORAY_MODE_GCM;
}

// Like AES-GCM, encryption that was given no nonce draws one, which the caller then asks for.
static bool draw_nonce(struct context *context) {
    context->has_iv = is_gcm(context) && context->direction == MORAY_ENCRYPT &&
                      context->iv_len >= context->algorithm.mode->iv_len &&
                      getentropy(context->iv, context->iv_len) == 0;
    return context->has_iv;
}

static int start(struct context *context) {
    if (context->stage == STREAMING) {
        return 1;
    }
    if (!check_key(context)) {
        return 0;
    }
    if (context->stage != NOT_STARTED) {
        return refuse(context->provider, PROV_R_CIPHER_OPERATION_FAILED,
                      "the nonce is spent: initialise with a new one");
    }
    if (!context->has_iv && !draw_nonce(context)) {
        return refuse(context->provider, PROV_R_CIPHER_OPERATION_FAILED, "no nonce is set");
    }
    if (!check_status(context, moray_stream_start(&context->stream, context->keys->data,
                                                  context->algorithm.mode->moray,
                                                  context->direction, context->iv, context->iv_len,
                                                  is_gcm(context) ? 0 : context->tag_len))) {
        return 0;
    }
    context->stage = STREAMING;
    return 1;
}

int aead_update(void *cctx, unsigned char *out, size_t *outl, size_t outsize,
                const unsigned char *in, size_t inl) {
    struct context *context = cctx;
    *outl = inl;
    if (inl == 0) {
        return is_gcm(context) || start(context);
    }
    if (!start(context)) {
        return 0;
    }
    if (!out) {
        return check_status(context, moray_stream_add_aad(&context->stream, in, inl));
    }
    // As without_overlap, but only the stream knows how far OCB's output reaches.
    moray_status status = moray_stream_update(&context->stream, out, outsize, outl, in, inl);
    if (status == MORAY_ERROR_OVERLAP && inl <= outsize) {
        status =
            moray_stream_update(&context->stream, out, outsize, outl, memmove(out, in, inl), inl);
    }
    return check_status(context, status);
}

static moray_status finish(struct context *context, uint8_t *out, size_t *written,
                           size_t out_size) {
    if (context->direction == MORAY_DECRYPT) {
        return moray_stream_finish_and_verify(&context->stream, out, out_size, written,
                                              context->tag, context->tag_len);
    }
    context->tag_len = is_gcm(context) ? BLOCK : context->tag_len;
    const moray_status status = moray_stream_finish(&context->stream, out, out_size, written,
                                                    context->tag, context->tag_len);
    context->has_tag = status == MORAY_OK;
    return status;
}

int aead_final(void *cctx, unsigned char *out, size_t *outl, size_t outsize) {
    struct context *context = cctx;
    *outl = 0;
    if (context->stage == ENDED_EARLY) {
        context->stage = NONCE_SPENT;
        return 1;
    }
    if (!start(context)) {
        return 0;
    }
    if (context->direction == MORAY_DECRYPT && !context->has_tag) {
        return refuse(context->provider, PROV_R_TAG_NOT_SET, "set it before the message ends");
    }
    context->stage = NONCE_SPENT;
    return check_status(context, finish(context, out, outl, out ? outsize : 0));
}

int aead_cipher(void *cctx, unsigned char *out, size_t *outl, size_t outsize,
                const unsigned char *in, size_t inl) {
    struct context *context = cctx;
    if (!in) {
        return aead_final(context, out, outl, outsize);
    }
    if (!start(context) || !aead_update(context, out, outl, outsize, in, inl)) {
        return 0;
    }
    // The caller expects every byte now, and OCB gives up a partial block only as the last.
    if (*outl < inl) {
        size_t last = 0;
        if (!aead_final(context, out + *outl, &last, outsize - *outl)) {
            return 0;
        }
        *outl += last;
        context->stage = ENDED_EARLY;
    }
    return 1;
}
