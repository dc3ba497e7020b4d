// What the constant-time kernels for one block share: all of Twofish but the S-boxes.
#ifndef MORAY_PORTABLE_TWOFISH_CT_ROUNDS_H
#define MORAY_PORTABLE_TWOFISH_CT_ROUNDS_H

#include "gen/twofish_ct_tables.h"
#include "schedules/twofish_ct.h"
#include "twofish_rounds.h"

// The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2, and goes diagonal by diagonal.
static ALWAYS_INLINE uint32_t computed_mds(uint32_t y) {
    const uint32_t over_x = 0x01010101U * (TWOFISH_MDS_MODULUS >> 1);
    const uint32_t lowest = (uint32_t)twofish_byte_masks(y, 0);
    const uint32_t second = (uint32_t)twofish_byte_masks(y, 1);
    const uint32_t half = (y >> 1 & 0x7f7f7f7f) ^ (lowest & over_x);
    const uint32_t quarter = (y >> 2 & 0x3f3f3f3f) ^ (lowest & over_x >> 1) ^ (second & over_x);
    uint32_t sum = 0;
#pragma GCC unroll 4
    for (unsigned diagonal = 0; diagonal < 4; diagonal++) {
        const uint32_t *has = twofish_mds_diagonals[diagonal];
        const uint32_t products = y ^ (half & has[0]) ^ (quarter & has[1]);
        sum ^= diagonal ? rotate_left(products, 8 * diagonal) : products;
    }
    return sum;
}

// Takes both words of `x` through the four S-boxes.
typedef struct half sboxes_fn(const void *sboxes, struct half x);

static ALWAYS_INLINE void crypt_with(sboxes_fn *substitute, const void *sboxes,
                                     const uint32_t key[TWOFISH_SUBKEYS],
                                     enum moray_direction direction, uint8_t *out,
                                     const uint8_t *in, size_t blocks) {
    const struct view stored = {.schedule = key};
    const bool forward = direction == MORAY_ENCRYPT;
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        struct state x = load_block(stored, direction, in);
        for (uint32_t done = 0; done < TWOFISH_ROUNDS; done++) {
            const uint32_t round = forward ? done : TWOFISH_ROUNDS - 1 - done;
            const struct half y =
                substitute(sboxes, (struct half){x.left.first, rotate_left(x.left.second, 8)});
            const struct half with =
                pht(computed_mds(y.first), computed_mds(y.second), subkeys(stored, 2 * round + 8));
            x = (struct state){forward ? mix(x.right, with) : unmix(x.right, with), x.left};
        }
        store_block(stored, direction, out, x);
    }
}

#endif
