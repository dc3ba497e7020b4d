// Twofish's function h on bit slices, for the kernel and the key schedule. A word is WORD_BITS
// pairs of slices.
#ifndef MORAY_PORTABLE_TWOFISH_SLICED_H_H
#define MORAY_PORTABLE_TWOFISH_SLICED_H_H

#include "slices.h"

// What is XORed in after each q. It includes the q(0) that the circuits leave out. Both sides of a
// pair share each mask, as twice the size would pass the limit on stack.
struct twofish_sliced_lists {
    slice masks[4][WORD_BITS];  // by layer
    slice after_last[2][8];     // by q
    size_t layers;
};

// Before transposition, the even rows have one list of key words and the odd rows the other.
void moray_twofish_slice_lists(struct twofish_sliced_lists *lists, const uint32_t even[4],
                               const uint32_t odd[4], size_t layers);

// Slices words of four equal bytes. A byte's low five bits are its row, and `top` has the others.
void moray_twofish_slice_count(union pair x[WORD_BITS], const union pair top[3]);

// The first part of h. `y` is `x` or clear of it.
void moray_twofish_sliced_sboxes(union pair y[WORD_BITS], const union pair x[WORD_BITS],
                                 const struct twofish_sliced_lists *lists);

// The rest. `z` is clear of `y`.
void moray_twofish_sliced_mds(union pair z[WORD_BITS], const union pair y[WORD_BITS]);

#endif
