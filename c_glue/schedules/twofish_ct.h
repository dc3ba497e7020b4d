// Twofish's constant-time schedules, and the function h without look-ups.
#ifndef MORAY_SCHEDULES_TWOFISH_CT_H
#define MORAY_SCHEDULES_TWOFISH_CT_H

#include "twofish.h"

// For erase_traces. Beside this code's own time, a wide margin costs nothing.
enum { TWOFISH_CT_STACK_DEPTH = 2048 };

// Of portable/twofish_ct_sliced.c: a block for each bit of a machine word.
enum { TWOFISH_SLICED_BATCH = 8 * sizeof(uintptr_t) };

enum { TWOFISH_MDS_MODULUS = 0x169 };

// It has no S-boxes: kernels compute them, or derive their own. asm/schedules.inc mirrors it.
struct twofish_ct {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint32_t sbox_key[4];  // S, filled up with zeros
    uint32_t layers;       // the words in S
    uint32_t unused[3];    // keeps malloc's alignment for a derived schedule
};

// Two words, the first in the low half.
static inline uint64_t twofish_pair(uint32_t first, uint32_t second) {
    return first | (uint64_t)second << 32;
}

// -1 if the lowest bit is set, or else 0. The empty statement hides that there are only those two
// values, on which a compiler might branch.
static inline intptr_t twofish_bit_mask(uint32_t bits) {
    intptr_t bit = (intptr_t)(bits & 1);
    __asm__("" : "+r"(bit));
    return -bit;
}

// h of both words of `x`, each under its own half of `list`.
uint64_t moray_twofish_ct_h(uint64_t x, const uint64_t list[4], size_t layers);

// Computes the subkeys. `whole` is clear of `key`.
void moray_twofish_ct_complete(struct twofish_ct *whole, const struct twofish_on_the_fly *key);

moray_expand_fn moray_twofish_portable_ct_expand, moray_twofish_portable_ct_on_the_fly_expand;

#endif
