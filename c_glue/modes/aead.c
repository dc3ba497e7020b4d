#include "aead.h"

#include "checks.h"
#include "pieces.h"

struct call {
    const struct moray_steps *steps;
    const moray_key *key;
    const uint8_t *nonce;
    size_t nonce_len;
    const uint8_t *aad;
    size_t aad_len;
    size_t tag_len;
    uint8_t *out;
    const uint8_t *in;
    size_t len;
};

static moray_status check(const struct call *call, const uint8_t *tag) {
    const struct moray_steps *steps = call->steps;
    if (!takes_tag_len(steps, call->tag_len)) {
        return MORAY_ERROR_TAG_LENGTH;
    }
    if (call->len > steps->max_len || call->aad_len > steps->max_aad_len) {
        return MORAY_ERROR_TOO_LONG;
    }
    moray_status status = moray_check_start(steps, call->key, call->nonce, call->nonce_len);
    if (status == MORAY_OK) {
        status = check_call(call->key, call->out, call->in, call->len);
    }
    if (status != MORAY_OK) {
        return status;
    }
    if (!tag || (!call->aad && call->aad_len > 0)) {
        return MORAY_ERROR_NULL_POINTER;
    }
    if (share_bytes(call->nonce, call->nonce_len, call->out, call->len)) {
        return MORAY_ERROR_IV_OVERLAP;
    }
    return share_bytes(tag, call->tag_len, call->out, call->len) ? MORAY_ERROR_MAC_OVERLAP
                                                                 : MORAY_OK;
}

static void run(const struct call *call, enum moray_direction direction, uint8_t tag[16]) {
    struct moray_message message;
    moray_message_start(&message, call->steps, call->key, direction, call->nonce, call->nonce_len,
                        call->tag_len, call->len);
    moray_at_once_fn *at_once = call->steps->at_once;
    if (!at_once ||
        !at_once(&message, call->aad, call->aad_len, call->out, call->in, call->len, tag)) {
        moray_message_add_aad(&message, call->aad, call->aad_len);
        moray_message_update(&message, call->out, call->in, call->len);
        const size_t left = held_back(&message);
        moray_message_finish(&message, left > 0 ? call->out + (call->len - left) : NULL, tag);
    }
    wipe_message(&message);
}

moray_status moray_seal(const struct moray_steps *steps, const moray_key *key, const uint8_t *nonce,
                        size_t nonce_len, const uint8_t *aad, size_t aad_len, uint8_t *tag,
                        size_t tag_len, uint8_t *out, const uint8_t *in, size_t len) {
    const struct call call = {steps, key, nonce, nonce_len, aad, aad_len, tag_len, out, in, len};
    const moray_status status = check(&call, tag);
    if (status == MORAY_OK) {
        uint8_t whole_tag[BLOCK];
        run(&call, MORAY_ENCRYPT, whole_tag);
        moray_copy(tag, whole_tag, tag_len);
        wipe(whole_tag, sizeof whole_tag);
    }
    return status;
}

moray_status moray_open(const struct moray_steps *steps, const moray_key *key, const uint8_t *nonce,
                        size_t nonce_len, const uint8_t *aad, size_t aad_len, const uint8_t *tag,
                        size_t tag_len, uint8_t *out, const uint8_t *in, size_t len) {
    struct call call = {steps, key, nonce, nonce_len, aad, aad_len, tag_len, out, in, len};
    moray_status status = check(&call, tag);
    if (status != MORAY_OK) {
        return status;
    }
    uint8_t expected[BLOCK];
    moray_copy(expected, tag, tag_len);  // for at_once
    run(&call, MORAY_DECRYPT, expected);
    status = moray_verify_tag(tag, expected, tag_len);
    if (status != MORAY_OK && len > 0) {
        if (out == in) {
            call.aad_len = 0;  // it has no part in the ciphertext
            run(&call, MORAY_ENCRYPT, expected);
        } else {
            wipe(out, len);
        }
    }
    wipe(expected, sizeof expected);
    return status;
}
