#include "checks.h"
#include "slots.h"
#include "steps.h"

void moray_cbc_encrypt_unchecked(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                 const uint8_t *in, size_t len) {
    // Each block waits for the one before, so width is of no use.
    const struct moray_kernel *kernel = serial_kernel(key);
    if (kernel && kernel->cbc[MORAY_ENCRYPT] && len > 0) {
        kernel->cbc[MORAY_ENCRYPT](moray_schedule(key, kernel), out, in, len / BLOCK, iv);
        return;
    }
    for (size_t at = 0; at < len; at += BLOCK) {
        moray_xor(iv, iv, in + at, BLOCK);
        moray_crypt_blocks(key, MORAY_ENCRYPT, iv, iv, BLOCK);
        moray_copy(out + at, iv, BLOCK);
    }
}

static void decrypt_in_chunks(const moray_key *key, uint8_t iv[16], uint8_t *out, const uint8_t *in,
                              size_t len) {
    // The IV and then the ciphertext, which decrypting in place would destroy.
    uint8_t previous[BLOCK + CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        moray_copy(previous, iv, BLOCK);
        moray_copy(previous + BLOCK, in + at, count);
        moray_crypt_blocks(key, MORAY_DECRYPT, out + at, in + at, count);
        moray_xor(out + at, out + at, previous, count);
        moray_copy(iv, previous + count, BLOCK);
    }
    wipe(previous, BLOCK + min_size(len, CHUNK));
}

void moray_cbc_decrypt_block(moray_blocks_fn *decrypt, const void *schedule, uint8_t iv[16],
                             uint8_t *out, const uint8_t *in) {
    uint8_t previous[BLOCK];
    moray_copy_block(previous, iv);
    moray_copy_block(iv, in);
    decrypt(schedule, out, in, 1);
    moray_xor(out, out, previous, BLOCK);
    wipe(previous, sizeof previous);
}

static moray_chained_fn *fused_cbc(const struct moray_kernel *kernel,
                                   enum moray_direction direction) {
    return kernel->cbc[direction];
}

void moray_cbc_decrypt_unchecked(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                 const uint8_t *in, size_t len) {
    const struct moray_kernel *kernel = serial_kernel(key);
    if (len == BLOCK && kernel) {
        moray_cbc_decrypt_block(kernel->ecb[MORAY_DECRYPT], moray_schedule(key, kernel), iv, out,
                                in);
        return;
    }
    const size_t done = run_fused(key, fused_cbc, MORAY_DECRYPT, iv, out, in, len);
    if (done < len) {
        decrypt_in_chunks(key, iv, out + done, in + done, len - done);
    }
}

moray_status moray_cbc_encrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                               const uint8_t *in, size_t len) {
    const moray_status status = check_cbc_call(key, iv, out, in, len);
    if (status == MORAY_OK) {
        moray_cbc_encrypt_unchecked(key, iv, out, in, len);
    }
    return status;
}

moray_status moray_cbc_decrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                               const uint8_t *in, size_t len) {
    const moray_status status = check_cbc_call(key, iv, out, in, len);
    if (status == MORAY_OK) {
        moray_cbc_decrypt_unchecked(key, iv, out, in, len);
    }
    return status;
}

static void blocks_step(struct moray_message *message, uint8_t *out, const uint8_t *in,
                        size_t len) {
    if (message->direction == MORAY_ENCRYPT) {
        moray_cbc_encrypt_unchecked(message->key, iv_of(message), out, in, len);
    } else {
        moray_cbc_decrypt_unchecked(message->key, iv_of(message), out, in, len);
    }
}

const struct moray_steps moray_cbc_steps = {CHAINED_STEPS, .blocks = blocks_step};
