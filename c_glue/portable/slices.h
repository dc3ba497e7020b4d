// Bit slices, two side by side. They share a vector where every CPU of the target has vectors.
#ifndef MORAY_PORTABLE_SLICES_H
#define MORAY_PORTABLE_SLICES_H

#include "base/bytes.h"

// A `slice` holds one bit of as many blocks as it has bits. A `wide` is what one instruction takes,
// and a pair of slices is PARTS of them.
#if defined __SSE2__ || defined __ARM_NEON || defined __VSX__

#define SLICE_BITS 64
typedef uint64_t slice;
typedef slice wide __attribute__((vector_size(2 * sizeof(slice))));
enum { PARTS = 1 };

// That part of the pair of `first` and `second`.
static ALWAYS_INLINE wide part_of(size_t part, slice first, slice second) {
    (void)part;
    return (wide){first, second};
}

// The reverse.
static ALWAYS_INLINE void store_part(size_t part, slice *first, slice *second, wide x) {
    (void)part;
    *first = x[0];
    *second = x[1];
}

// All ones in each slice that has this bit, and otherwise zeros.
static ALWAYS_INLINE wide bit_mask(wide x, unsigned bit) { return -(x >> bit & 1); }

#else

#define SLICE_BITS (8 * __SIZEOF_POINTER__)
typedef uintptr_t slice;
typedef slice wide;
enum { PARTS = 2 };

static ALWAYS_INLINE wide part_of(size_t part, slice first, slice second) {
    return part ? second : first;
}

static ALWAYS_INLINE void store_part(size_t part, slice *first, slice *second, wide x) {
    *(part ? second : first) = x;
}

// The empty statement hides that there are only two values, on which a compiler might branch.
static ALWAYS_INLINE wide bit_mask(wide x, unsigned bit) {
    wide lowest = x >> bit & 1;
    __asm__("" : "+r"(lowest));
    return -lowest;
}

#endif

enum { WORD_BITS = 32, SLICE_WORDS = SLICE_BITS / WORD_BITS };

// `word` in each 32 bits of a slice.
#define EACH_WORD(word) (~(slice)0 / UINT32_MAX * (word))

union pair {
    slice sides[2];
    wide parts[PARTS];
    uint32_t words[2][SLICE_WORDS];  // by side. Their order within one is the CPU's.
};

// Exchanges rows for bits, within each 32 bits of the slices.
void moray_transpose_slices(union pair x[WORD_BITS]);

#endif
