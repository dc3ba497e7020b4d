// Messages side by side, a block of each at a time. Their chains lie in one array, which is what
// the cipher encrypts. These functions move blocks in and out of it, under the rules of secrets.h.
#ifndef MORAY_MODES_SLOTS_H
#define MORAY_MODES_SLOTS_H

#include "base/bytes.h"

// Where a message has got to. asm/modes/slots.inc mirrors it.
struct moray_slot {
    const uint8_t *in;
    uint8_t *out;  // NULL for a MAC
};

// `count` is positive, and `at` is an offset in each slot's data.
typedef void moray_move_fn(uint8_t *chains, const struct moray_slot *slots, size_t count,
                           size_t at);

#if (defined __x86_64__ || defined __i386__) && !defined MORAY_SECRETS_IN_C

// These are in asm/helpers/slots.asm.

// `out` is clear of `in`. It takes half as long as moray_copy.
void moray_copy_block(uint8_t out[16], const uint8_t in[16]);

// XORs each slot's input block into its chain.
moray_move_fn moray_gather_blocks;

// Copies each chain to its slot's output.
moray_move_fn moray_scatter_blocks;

// Scatters at `at`, and gathers the block after it, with one visit to each message's cache line.
moray_move_fn moray_scatter_and_gather;

#else

static inline void moray_copy_block(uint8_t out[16], const uint8_t in[16]) {
    memcpy(out, in, BLOCK);
}

static inline void moray_gather_blocks(uint8_t *chains, const struct moray_slot *slots,
                                       size_t count, size_t at) {
    for (size_t n = 0; n < count; n++) {
        xor_block(chains + n * BLOCK, chains + n * BLOCK, slots[n].in + at);
    }
}

static inline void moray_scatter_blocks(uint8_t *chains, const struct moray_slot *slots,
                                        size_t count, size_t at) {
    for (size_t n = 0; n < count; n++) {
        memcpy(slots[n].out + at, chains + n * BLOCK, BLOCK);
    }
}

static inline void moray_scatter_and_gather(uint8_t *chains, const struct moray_slot *slots,
                                            size_t count, size_t at) {
    moray_scatter_blocks(chains, slots, count, at);
    moray_gather_blocks(chains, slots, count, at + BLOCK);
}

#endif

#endif
