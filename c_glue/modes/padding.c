#include "padding.h"

#include "base/secrets.h"

enum { STACK_DEPTH = 192 };

// All ones if `a` is below `b`, which are both small. The empty statements keep the compiler from
// counting a loop by the difference, and from branching on the result.
static inline uint32_t mask_if_below(uint32_t a, uint32_t b) {
    __asm__("" : "+r"(a));
    uint32_t mask = 0 - ((a - b) >> 31);
    __asm__("" : "+r"(mask));
    return mask;
}

static NEVER_INLINE moray_status unpad(uint8_t block[16], size_t *len) {
    const uint32_t count = block[BLOCK - 1];
    uint32_t bad = mask_if_below(count, 1) | mask_if_below(BLOCK, count);
    for (uint32_t back = 0; back < BLOCK; back++) {
        bad |= mask_if_below(back, count) & mask_if_below(0, block[BLOCK - 1 - back] ^ count);
    }
    for (uint32_t back = 0; back < BLOCK; back++) {
        block[BLOCK - 1 - back] &= (uint8_t) ~(bad | mask_if_below(back, count));
    }
    *len = (BLOCK - count) & ~bad;
    return (moray_status)((int32_t)bad & MORAY_ERROR_BAD_PADDING);
}

moray_status moray_unpad(uint8_t block[16], size_t *len) {
    const moray_status status = unpad(block, len);
    erase_traces(STACK_DEPTH);
    return status;
}
