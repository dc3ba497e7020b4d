#include "ctr.h"

#include <stdbool.h>

// A block as a 128-bit number. Only the bits of the masks count, and they wrap round.
struct counter {
    ulong64 low, high;
    ulong64 low_mask, high_mask;
};

// A symmetric_CTR either starts with a symmetric_ECB, or has its key after `pad`. The version
// number does not tell which, so the member cannot be named.
static size_t key_offset(void) {
    const size_t step = _Alignof(symmetric_key);
    return offsetof(symmetric_CTR, ctr) >= sizeof(symmetric_ECB)
               ? offsetof(symmetric_ECB, key)
               : (offsetof(symmetric_CTR, pad) + MAXBLOCKSIZE + step - 1) / step * step;
}

// The callback is not told the counter's width. But ctr_encrypt passes it two fields of the
// symmetric_CTR that has it. Any other caller gets the whole block.
static size_t width_of(const uint8_t *counter, const symmetric_key *key, bool big_endian) {
    if ((uintptr_t)key - key_offset() != (uintptr_t)counter - offsetof(symmetric_CTR, ctr)) {
        return BLOCK;
    }
    const symmetric_CTR *state = (const void *)((const char *)key - key_offset());
    return big_endian ? BLOCK - (size_t)state->ctrlen : (size_t)state->ctrlen;
}

static uint64_t mask_of(size_t bytes) {
    return bytes < 8 ? (UINT64_C(1) << 8 * bytes) - 1 : UINT64_MAX;
}

static inline struct counter load(const uint8_t block[16], size_t width, bool big_endian) {
    struct counter counter = {.low_mask = mask_of(width),
                              .high_mask = width > 8 ? mask_of(width - 8) : 0};
    if (big_endian) {
        LOAD64H(counter.high, block);
        LOAD64H(counter.low, block + 8);
    } else {
        LOAD64L(counter.low, block);
        LOAD64L(counter.high, block + 8);
    }
    return counter;
}

static inline void store(uint8_t block[16], const struct counter *counter, bool big_endian) {
    if (big_endian) {
        STORE64H(counter->high, block);
        STORE64H(counter->low, block + 8);
    } else {
        STORE64L(counter->low, block);
        STORE64L(counter->high, block + 8);
    }
}

// Moves on by one. Returns how many values from there, up to `most`, differ in `low` alone.
static inline size_t begin_run(struct counter *counter, size_t most) {
    counter->low ^= (counter->low ^ (counter->low + 1)) & counter->low_mask;
    if ((counter->low & counter->low_mask) == 0) {
        counter->high ^= (counter->high ^ (counter->high + 1)) & counter->high_mask;
    }
    const uint64_t further = ~counter->low & counter->low_mask;
    return further < most ? (size_t)further + 1 : most;
}

// The raw layer's counters agree with this one until its low word wraps.
__attribute__((noinline)) static void run_between_wraps(const moray_raw *raw, const uint8_t *in,
                                                        uint8_t *out, size_t blocks,
                                                        uint8_t last[16], bool big_endian,
                                                        const symmetric_key *key) {
    struct counter counter = load(last, width_of(last, key, big_endian), big_endian);
    for (size_t done = 0, run = 0; done < blocks; done += run) {
        const size_t at = done * BLOCK;
        run = begin_run(&counter, blocks - done);
        store(last, &counter, big_endian);
        (big_endian ? moray_raw_ctr : moray_raw_ctr_le64)(raw, key, last, out + at, in + at,
                                                          run * BLOCK);
        counter.low += run - 1;
    }
    store(last, &counter, big_endian);
}

// The general way would cost a quarter of the block's time. On one block, CFB decryption is CTR
// with no counter to move on.
static void run_one_block(const moray_raw *raw, const uint8_t *in, uint8_t *out, uint8_t last[16],
                          bool big_endian, const symmetric_key *key) {
    uint8_t spent[BLOCK];
    struct counter counter = load(last, width_of(last, key, big_endian), big_endian);
    begin_run(&counter, 1);
    store(last, &counter, big_endian);
    store(spent, &counter, big_endian);
    moray_raw_cfb_decrypt(raw, key, spent, out, in, BLOCK);
}

void moray_tomcrypt_ctr(const moray_raw *raw, const uint8_t *in, uint8_t *out, size_t blocks,
                        uint8_t last[16], int mode, const symmetric_key *key) {
    const bool big_endian = mode != CTR_COUNTER_LITTLE_ENDIAN;
    if (blocks == 1) {
        run_one_block(raw, in, out, last, big_endian, key);
    } else {
        run_between_wraps(raw, in, out, blocks, last, big_endian, key);
    }
}
