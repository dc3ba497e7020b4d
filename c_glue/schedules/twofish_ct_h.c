// The function h by arithmetic alone, on the eight bytes of two words at once.
//
// A q is two stages, each a linear mix of a byte's nibbles and then a 4-bit table for either. A
// table is evaluated as a polynomial in its input's bits. The coefficients are constants with a
// nibble for each of the 16 in a pair of words, so one evaluation serves q0 and q1 alike.
//
// Every mask has eight or more independent lanes, so a compiler has no condition to branch on.
#include "gen/twofish_ct_tables.h"
#include "twofish_ct.h"

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))
#define EACH_WORD(word) (UINT64_C(0x0000000100000001) * (word))

enum { LAST_STEP = 4, MDS_MODULUS = 0x169 };

static ALWAYS_INLINE uint64_t evaluate(const uint64_t terms[16], uint64_t x) {
    uint64_t has[4];  // 15 in each nibble that has this bit
#pragma GCC unroll 4
    for (unsigned bit = 0; bit < 4; bit++) {
        has[bit] = (x >> bit & EACH_BYTE(0x11)) * 15;
    }
    uint64_t parts[4];
#pragma GCC unroll 4
    for (unsigned part = 0; part < 4; part++, terms += 4) {
        parts[part] = terms[0] ^ (has[0] & terms[1]) ^ (has[1] & (terms[2] ^ (has[0] & terms[3])));
    }
    return parts[0] ^ (has[2] & parts[1]) ^ (has[3] & (parts[2] ^ (has[2] & parts[3])));
}

// The two mixed nibbles of each byte. Both are left in its low one.
static ALWAYS_INLINE uint64_t mixed_a(uint64_t x) { return (x ^ x >> 4) & EACH_BYTE(0x0f); }
static ALWAYS_INLINE uint64_t mixed_b(uint64_t x) {
    return (x >> 4 & EACH_BYTE(0x0f)) ^ (x >> 1 & EACH_BYTE(7)) ^ (mixed_a(x) & EACH_BYTE(1)) << 3;
}

// Each column's q at one step. The nibbles change places for the second stage, as q's output has.
static ALWAYS_INLINE uint64_t q(size_t step, uint64_t x) {
    x = evaluate(twofish_q_terms[2 * step], mixed_a(x) << 4 | mixed_b(x));
    return evaluate(twofish_q_terms[2 * step + 1], mixed_b(x) << 4 | mixed_a(x));
}

// Divides each byte by x, in MDS's field.
static ALWAYS_INLINE uint64_t halve(uint64_t y) {
    return (y >> 1 & EACH_BYTE(0x7f)) ^ (y & EACH_BYTE(1)) * (MDS_MODULUS >> 1);
}

// The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2, and goes diagonal by diagonal.
static ALWAYS_INLINE uint64_t mds(uint64_t y) {
    const uint64_t half = halve(y);
    const uint64_t quarter = halve(half);
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t diagonal = 4; diagonal-- > 0;) {
        const uint64_t *has = twofish_mds_diagonals[diagonal];
        sum = (sum << 8 & ~EACH_WORD(0xff)) | (sum >> 24 & EACH_WORD(0xff));
        sum ^= y ^ (half & has[0]) ^ (quarter & has[1]);
    }
    return sum;
}

uint64_t moray_twofish_ct_h(uint64_t x, const uint64_t list[4], size_t layers) {
    while (layers-- > 0) {
        x = q(layers, x) ^ list[layers];
    }
    return mds(q(LAST_STEP, x));
}
