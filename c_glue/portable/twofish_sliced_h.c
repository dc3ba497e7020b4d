#include "twofish_sliced_h.h"

#include "gen/twofish_circuits.h"
#include "gen/twofish_ct_tables.h"
#include "schedules/twofish_ct.h"

// Two masks at a time.
static void spread(slice *masks, uint32_t even, uint32_t odd, unsigned bits) {
    for (size_t part = 0; part < PARTS; part++) {
        wide evens = part_of(part, even, even >> 1);
        wide differences = evens ^ part_of(part, odd, odd >> 1);
#pragma GCC unroll 4
        for (unsigned bit = 0; bit < bits; bit += 2, evens >>= 2, differences >>= 2) {
            store_part(part, &masks[bit], &masks[bit + 1],
                       bit_mask(evens, 0) ^ (bit_mask(differences, 0) & EACH_WORD(0xaaaaaaaa)));
        }
    }
}

void moray_twofish_slice_lists(struct twofish_sliced_lists *lists, const uint32_t even[4],
                               const uint32_t odd[4], size_t layers) {
    lists->layers = layers;
    for (size_t layer = 0; layer < layers; layer++) {
        uint32_t left_out = 0;
        for (unsigned column = 0; column < 4; column++) {
            left_out |= twofish_q_of_0[twofish_q_before[column][layer]] << 8 * column;
        }
        spread(lists->masks[layer], even[layer] ^ left_out, odd[layer] ^ left_out, WORD_BITS);
    }
    for (size_t which = 0; which < 2; which++) {
        spread(lists->after_last[which], twofish_q_of_0[which], twofish_q_of_0[which], 8);
    }
}

void moray_twofish_slice_count(union pair x[WORD_BITS], const union pair top[3]) {
    static const uint32_t rows_with_bit[5] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00,
                                              0xffff0000};
    for (size_t bit = 0; bit < 8; bit++) {
        const slice rows = EACH_WORD(rows_with_bit[bit % 5]);
        const union pair value = bit < 5 ? (union pair){{rows, rows}} : top[bit - 5];
        for (size_t at = bit; at < WORD_BITS; at += 8) {
            x[at] = value;
        }
    }
}

// The linear step before each of q's two stages, on a byte's nibbles.
static ALWAYS_INLINE void mix(wide a[4], wide b[4]) {
    const wide rotated[4] = {b[1], b[2], b[3], b[0] ^ a[0]};
#pragma GCC unroll 4
    for (size_t bit = 0; bit < 4; bit++) {
        const wide sum = a[bit] ^ b[bit];
        b[bit] = a[bit] ^ rotated[bit];
        a[bit] = sum;
    }
}

static ALWAYS_INLINE void q(unsigned which, union pair y[8], const union pair x[8],
                            const slice masks[8]) {
    for (size_t part = 0; part < PARTS; part++) {
        wide a[4];
        wide b[4];
#pragma GCC unroll 4
        for (size_t bit = 0; bit < 4; bit++) {
            a[bit] = x[4 + bit].parts[part];
            b[bit] = x[bit].parts[part];
        }
        mix(a, b);
        which ? twofish_q1_t0(a) : twofish_q0_t0(a);
        which ? twofish_q1_t1(b) : twofish_q0_t1(b);
        mix(a, b);
        which ? twofish_q1_t2(a) : twofish_q0_t2(a);
        which ? twofish_q1_t3(b) : twofish_q0_t3(b);
#pragma GCC unroll 8
        for (size_t bit = 0; bit < 8; bit++) {
            y[bit].parts[part] = (bit < 4 ? a : b)[bit % 4] ^ masks[bit];
        }
    }
}

static NEVER_INLINE void q0(union pair y[8], const union pair x[8], const slice masks[8]) {
    q(0, y, x, masks);
}

static NEVER_INLINE void q1(union pair y[8], const union pair x[8], const slice masks[8]) {
    q(1, y, x, masks);
}

// A layer at a time, so that the CPU can overlap the four columns.
void moray_twofish_sliced_sboxes(union pair y[WORD_BITS], const union pair x[WORD_BITS],
                                 const struct twofish_sliced_lists *lists) {
    for (size_t layer = lists->layers; layer-- > 0; x = y) {
#pragma GCC unroll 4
        for (size_t at = 0; at < WORD_BITS; at += 8) {
            (twofish_q_before[at / 8][layer] ? q1 : q0)(y + at, x + at, lists->masks[layer] + at);
        }
    }
    for (size_t at = 0; at < WORD_BITS; at += 16) {
        q1(y + at, y + at, lists->after_last[1]);
        q0(y + at + 8, y + at + 8, lists->after_last[0]);
    }
}

// Divides by x, in MDS's field.
static ALWAYS_INLINE void halve(wide y[8]) {
    const wide lowest = y[0];
#pragma GCC unroll 7
    for (unsigned bit = 1; bit < 8; bit++) {
        y[bit - 1] = TWOFISH_MDS_MODULUS >> bit & 1 ? y[bit] ^ lowest : y[bit];
    }
    y[7] = lowest;
}

// The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2. So a row's result is the sum of all
// four bytes, of those that meet EF over x, and of all but the one that meets 01 over x^2.
void moray_twofish_sliced_mds(union pair z[WORD_BITS], const union pair y[WORD_BITS]) {
    for (size_t part = 0; part < PARTS; part++) {
        wide all[8];
#pragma GCC unroll 8
        for (size_t bit = 0; bit < 8; bit++) {
            all[bit] = y[bit].parts[part] ^ y[8 + bit].parts[part] ^ y[16 + bit].parts[part] ^
                       y[24 + bit].parts[part];
        }
#pragma GCC unroll 4
        for (size_t row = 0; row < 4; row++) {
            wide sum[8];
#pragma GCC unroll 8
            for (size_t bit = 0; bit < 8; bit++) {
                sum[bit] = all[bit] ^ y[8 * ((4 - row) % 4) + bit].parts[part];
            }
            halve(sum);
#pragma GCC unroll 32
            for (size_t bit = 0; bit < WORD_BITS; bit++) {
                if (twofish_mds_diagonals[(row - bit / 8) % 4][0] >> bit & 1) {
                    sum[bit % 8] ^= y[bit].parts[part];
                }
            }
            halve(sum);
#pragma GCC unroll 8
            for (size_t bit = 0; bit < 8; bit++) {
                z[8 * row + bit].parts[part] = all[bit] ^ sum[bit];
            }
        }
    }
}
