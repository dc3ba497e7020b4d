// Twofish's constant-time schedules.
#ifndef MORAY_SCHEDULES_TWOFISH_CT_H
#define MORAY_SCHEDULES_TWOFISH_CT_H

#include "portable/slices.h"
#include "twofish.h"

// For erase_traces, after moray_twofish_ct_complete.
enum { TWOFISH_CT_COMPLETE_DEPTH = SLICE_BITS == 64 ? 3072 : 2048 };

enum { TWOFISH_MDS_MODULUS = 0x169 };

// It has no S-boxes: kernels compute them, or derive their own. asm/twofish/schedules.inc mirrors
// it.
struct twofish_ct {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint32_t sbox_key[4];  // S, filled up with zeros
    uint32_t layers;       // the words in S
    uint32_t unused[3];    // keeps malloc's alignment for a derived schedule
};

// Derived from that, for portable/twofish_narrow.c.
struct twofish_ct_sboxes {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint8_t terms[128 / SLICE_WORDS][PARTS][sizeof(wide)];
};

// 255 in each byte of `x` that has this bit, and otherwise 0.
static inline uint64_t twofish_byte_masks(uint64_t x, unsigned bit) {
    const uint64_t lowest = x >> bit & UINT64_MAX / UINT8_MAX;
    return (lowest << 8) - lowest;
}

// Computes the subkeys. `whole` is clear of `key`.
void moray_twofish_ct_complete(struct twofish_ct *whole, const struct twofish_on_the_fly *key);

moray_expand_fn moray_twofish_portable_ct_expand, moray_twofish_portable_ct_on_the_fly_expand;
moray_derive_fn moray_twofish_portable_ct_sboxes;

#endif
