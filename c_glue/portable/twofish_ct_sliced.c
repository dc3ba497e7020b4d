// Constant-time Twofish in C for bulk, bit-sliced: a machine word holds one bit of as many blocks
// as it has bits. Each q is then a circuit, a rotation is a change of index, and an addition
// ripples.
//
// Leaks: nothing but the key's length. No branch or address depends on key or data.
#include "gen/twofish_circuits.h"
#include "gen/twofish_ct_tables.h"
#include "kernels.h"
#include "schedules/twofish_ct.h"

enum { STACK_DEPTH = 3072, BITS = 32 };

typedef twofish_slice slice;

// A word of key, as 0 or -1 for each bit.
static void spread(int8_t masks[BITS], uint32_t word) {
    for (unsigned bit = 0; bit < BITS; bit++) {
        masks[bit] = (int8_t)twofish_bit_mask(word >> bit);
    }
}

// Exchanges words for bits, in each 32 bits of the slices.
static void transpose(slice x[BITS]) {
#pragma GCC unroll 5
    for (unsigned width = BITS / 2; width > 0; width /= 2) {
        const slice low = ~(slice)0 / ((1U << width) + 1);
        for (unsigned at = 0; at < BITS; at = (at + width + 1) & ~width) {
            const slice change = (x[at] >> width ^ x[at + width]) & low;
            x[at] ^= change << width;
            x[at + width] ^= change;
        }
    }
}

static void load_word(slice x[BITS], const uint8_t *in, uint32_t whitening) {
    for (size_t at = 0; at < BITS; at++) {
        x[at] = 0;
        for (size_t shift = 0; shift < TWOFISH_SLICED_BATCH; shift += BITS) {
            x[at] |= (slice)(load_le32(in + (at + shift) * BLOCK) ^ whitening) << shift;
        }
    }
    transpose(x);
}

static void store_word(uint8_t *out, slice x[BITS], uint32_t whitening) {
    transpose(x);
    for (size_t block = 0; block < TWOFISH_SLICED_BATCH; block++) {
        store_le32(out + block * BLOCK, (uint32_t)(x[block % BITS] >> (block & BITS)) ^ whitening);
    }
}

// Divides by x, in MDS's field.
static ALWAYS_INLINE void halve(slice half[8], const slice y[8]) {
#pragma GCC unroll 8
    for (unsigned bit = 0; bit < 8; bit++) {
        half[bit] = (bit < 7 ? y[bit + 1] : 0) ^ (TWOFISH_MDS_MODULUS >> (bit + 1) & 1 ? y[0] : 0);
    }
}

// Adds `y` times a column of MDS.
static ALWAYS_INLINE void add_column(slice *restrict sum, unsigned column, const slice y[8]) {
    slice half[8];
    slice quarter[8];
    halve(half, y);
    halve(quarter, half);
#pragma GCC unroll 32
    for (unsigned bit = 0; bit < BITS; bit++) {
        const uint64_t *has = twofish_mds_diagonals[(bit / 8 - column) % 4];
        sum[bit] ^= y[bit % 8] ^ (has[0] >> 8 * column & 1 ? half[bit % 8] : 0) ^
                    (has[1] >> 8 * column & 1 ? quarter[bit % 8] : 0);
    }
}

struct sbox_key {
    int8_t masks[4][BITS];
    size_t layers;
};

// g of `x`, once that is rotated left by `turn` bytes.
static NEVER_INLINE void g(slice sum[BITS], const slice x[BITS], unsigned turn,
                           const struct sbox_key *key) {
    memset(sum, 0, BITS * sizeof *sum);
#pragma GCC unroll 4
    for (unsigned column = 0; column < 4; column++) {
        slice y[8];
        memcpy(y, x + (size_t)8 * ((column - turn) % 4), sizeof y);
        for (size_t layer = key->layers; layer-- > 0;) {
            (twofish_q_before[column][layer] ? twofish_q1 : twofish_q0)(y);
#pragma GCC unroll 8
            for (unsigned bit = 0; bit < 8; bit++) {
                const slice mask = (slice)key->masks[layer][8 * column + bit];
                y[bit] ^= mask;
            }
        }
        (column % 2 ? twofish_q0 : twofish_q1)(y);
        add_column(sum, column, y);
    }
}

static ALWAYS_INLINE slice add_bit(slice a, slice b, slice *carry) {
    const slice sum = a ^ b ^ *carry;
    *carry = (a & b) | (*carry & (a ^ b));
    return sum;
}

// The pseudo-Hadamard transform, and the round's subkeys.
static void pht(slice t[2][BITS], const uint32_t subkeys[2]) {
    slice carries[4] = {0};
    for (unsigned bit = 0; bit < BITS; bit++) {
        const slice first = add_bit(t[0][bit], t[1][bit], &carries[0]);
        const slice second = add_bit(first, t[1][bit], &carries[1]);
        t[0][bit] = add_bit(first, (slice)twofish_bit_mask(subkeys[0] >> bit), &carries[2]);
        t[1][bit] = add_bit(second, (slice)twofish_bit_mask(subkeys[1] >> bit), &carries[3]);
    }
}

static void mix_then_rotate_right(slice x[BITS], const slice with[BITS]) {
    const slice lowest = x[0] ^ with[0];
    for (unsigned bit = 1; bit < BITS; bit++) {
        x[bit - 1] = x[bit] ^ with[bit];
    }
    x[BITS - 1] = lowest;
}

static void rotate_left_then_mix(slice x[BITS], const slice with[BITS]) {
    slice below = x[BITS - 1];
    for (unsigned bit = 0; bit < BITS; bit++) {
        const slice own = x[bit];
        x[bit] = below ^ with[bit];
        below = own;
    }
}

static void crypt(const struct twofish_ct *key, enum moray_direction direction, uint8_t *out,
                  const uint8_t *in, size_t blocks, size_t batch) {
    const size_t back = direction == MORAY_DECRYPT;
    struct sbox_key sbox_key = {.layers = key->layers};
    for (size_t layer = 0; layer < key->layers; layer++) {
        spread(sbox_key.masks[layer], key->sbox_key[layer]);
    }
    for (; blocks > 0; blocks -= batch, in += batch * BLOCK, out += batch * BLOCK) {
        slice x[4][BITS];
        for (size_t word = 0; word < 4; word++) {
            load_word(x[word], in + 4 * word, key->subkeys[4 * back + word]);
        }
        for (size_t done = 0; done < TWOFISH_ROUNDS; done++) {
            const size_t left = done % 2 * 2;
            const size_t right = 2 - left;
            slice t[2][BITS];
            g(t[0], x[left], 0, &sbox_key);
            g(t[1], x[left + 1], 1, &sbox_key);
            pht(t, key->subkeys + 8 + 2 * (back ? TWOFISH_ROUNDS - 1 - done : done));
            mix_then_rotate_right(x[right + back], t[back]);
            rotate_left_then_mix(x[right + 1 - back], t[1 - back]);
        }
        for (size_t word = 0; word < 4; word++) {
            store_word(out + 4 * word, x[word ^ 2], key->subkeys[4 * (1 - back) + word]);
        }
    }
}

DEFINE_ENTRY_POINTS(moray_twofish_portable_sliced_ct, STACK_DEPTH, crypt, TWOFISH_SLICED_BATCH)
