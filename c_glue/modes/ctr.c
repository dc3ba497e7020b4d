#include "ctr.h"

#include "checks.h"

enum { STACK_DEPTH = 192 };

static void ctr_in_chunks(const moray_key *key, uint8_t counter[16], uint8_t *out,
                          const uint8_t *in, size_t len) {
    uint8_t keystream[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        moray_counters(keystream, counter, blocks_begun(count));
        moray_crypt_blocks(key, MORAY_ENCRYPT, keystream, keystream, blocks_begun(count));
        moray_xor(out + at, in + at, keystream, count);
    }
    wipe(keystream, blocks_begun(min_size(len, CHUNK)));
}

static moray_chained_fn *fused_ctr(const struct moray_kernel *kernel,
                                   enum moray_direction direction) {
    (void)direction;
    return kernel->ctr;
}

static bool fuses_ragged(const struct moray_kernel *kernel) {
    return kernel && kernel->ctr && kernel->ragged;
}

// The fused kernels take only whole blocks. Copying a long rest that ends inside a block is cheaper
// than making its counters and adding its keystream in passes of their own.
static NEVER_INLINE size_t run_fused_on_copy(const moray_key *key, uint8_t counter[16],
                                             uint8_t *out, const uint8_t *in, size_t len) {
    uint8_t copy[CHUNK];
    memset(copy + whole_blocks(len), 0, BLOCK);
    moray_copy(copy, in, len);
    const size_t done = min_size(
        len, run_fused(key, fused_ctr, MORAY_ENCRYPT, counter, copy, copy, blocks_begun(len)));
    moray_copy(out, copy, done);
    wipe(copy, blocks_begun(len));
    return done;
}

void moray_ctr_unchecked(const moray_key *key, uint8_t counter[16], uint8_t *out, const uint8_t *in,
                         size_t len) {
    size_t done = run_fused(key, fused_ctr, MORAY_ENCRYPT, counter, out, in, len);
    if (len - done > CHUNK / 4 && len - done < CHUNK && fuses_ragged(bulk_kernel(key))) {
        done += run_fused_on_copy(key, counter, out + done, in + done, len - done);
    }
    if (done < len) {
        ctr_in_chunks(key, counter, out + done, in + done, len - done);
    }
}

void moray_ctr_keystream(const moray_key *key, uint8_t counter[16], uint8_t keystream[16]) {
    moray_counters(keystream, counter, BLOCK);
    moray_crypt_blocks(key, MORAY_ENCRYPT, keystream, keystream, BLOCK);
}

moray_status moray_ctr(const moray_key *key, uint8_t counter[16], uint8_t *out, const uint8_t *in,
                       size_t len) {
    const moray_status status = check_chained_call(key, counter, out, in, len);
    if (status == MORAY_OK) {
        moray_ctr_unchecked(key, counter, out, in, len);
    }
    return status;
}

// In steps: the state is the counter, and then its first value -----------------------------------

static void start_step(struct moray_message *message, const uint8_t *counter, size_t len) {
    moray_copy(iv_of(message), counter, len);
    moray_copy(iv_of(message) + BLOCK, counter, len);
}

static void blocks_step(struct moray_message *message, uint8_t *out, const uint8_t *in,
                        size_t len) {
    moray_ctr_unchecked(message->key, iv_of(message), out, in, len);
}

static void keystream_step(struct moray_message *message, uint8_t keystream[16]) {
    moray_ctr_keystream(message->key, iv_of(message), keystream);
}

static NEVER_INLINE void count_on(uint8_t counter[16], const uint8_t first[16], uint64_t blocks) {
    const uint64_t low = load_be64(first + 8);
    const uint64_t carry = (low & ~(low + blocks)) >> 63;  // as `blocks` is below 2^63
    store_be64(counter, load_be64(first) + carry);
    store_be64(counter + 8, low + blocks);
}

void moray_ctr_seek(struct moray_message *message, uint64_t offset) {
    count_on(iv_of(message), iv_of(message) + BLOCK, offset / BLOCK);
    erase_traces(STACK_DEPTH);
    message->held_len = (size_t)(offset % BLOCK);
    if (message->held_len > 0) {
        keystream_step(message, message->keystream);
    }
}

const struct moray_steps moray_ctr_steps = {
    .state_size = 2 * BLOCK,
    .min_iv_len = BLOCK,
    .max_iv_len = BLOCK,
    .max_len = UINT64_MAX,
    .start = start_step,
    .blocks = blocks_step,
    .keystream = keystream_step,
};
