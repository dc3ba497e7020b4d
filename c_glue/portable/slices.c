#include "slices.h"

static ALWAYS_INLINE void exchange(wide *low, wide *high, unsigned width) {
    const wide change = (*low >> width ^ *high) & EACH_WORD(UINT32_MAX / ((1U << width) + 1));
    *low ^= change << width;
    *high ^= change;
}

// The steps that stay among `count` rows, `stride` apart. Those few fit in registers.
static ALWAYS_INLINE void transpose_among(union pair *rows, size_t part, unsigned count,
                                          unsigned stride) {
    wide x[8];
#pragma GCC unroll 8
    for (size_t at = 0; at < count; at++) {
        x[at] = rows[at * stride].parts[part];
    }
#pragma GCC unroll 3
    for (unsigned level = 0; level < 3; level++) {
        const unsigned step = 1U << level;
#pragma GCC unroll 8
        for (unsigned at = 0; at < 8; at++) {
            if (!(at & step) && at + step < count) {
                exchange(&x[at], &x[at + step], step * stride);
            }
        }
    }
#pragma GCC unroll 8
    for (size_t at = 0; at < count; at++) {
        rows[at * stride].parts[part] = x[at];
    }
}

void moray_transpose_slices(union pair x[WORD_BITS]) {
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t at = 0; at < WORD_BITS; at += 8) {
            transpose_among(x + at, part, 8, 1);
        }
        for (size_t at = 0; at < 8; at++) {
            transpose_among(x + at, part, 4, 8);
        }
    }
}
