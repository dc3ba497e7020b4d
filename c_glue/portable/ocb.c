// OCB's offsets and checksum in C, for any CPU.
//
// Leaks: nothing.
#include "aead.h"
#include "base/secrets.h"

enum { STACK_DEPTH = 256 };

static NEVER_INLINE void mask_blocks(struct moray_ocb_state *state, uint8_t *out, const uint8_t *in,
                                     size_t blocks, size_t done, const uint8_t *steps,
                                     bool sum_output) {
    struct moray_ocb_state now = *state;
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        const uint8_t *step = steps;
        for (size_t number = ++done; number % 2 == 0; number /= 2) {
            step += BLOCK;
        }
        xor_block(now.offset, now.offset, step);
        xor_block(now.sum, now.sum, in);
        xor_block(out, in, now.offset);
        if (sum_output) {
            xor_block(now.sum, now.sum, now.offset);
        }
    }
    *state = now;
}

void moray_ocb_portable_summing_input(struct moray_ocb_state *state, uint8_t *out,
                                      const uint8_t *in, size_t blocks, size_t done,
                                      const uint8_t *steps) {
    mask_blocks(state, out, in, blocks, done, steps, false);
    erase_traces(STACK_DEPTH);
}

void moray_ocb_portable_summing_output(struct moray_ocb_state *state, uint8_t *out,
                                       const uint8_t *in, size_t blocks, size_t done,
                                       const uint8_t *steps) {
    mask_blocks(state, out, in, blocks, done, steps, true);
    erase_traces(STACK_DEPTH);
}
