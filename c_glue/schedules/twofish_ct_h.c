// The function h by arithmetic alone, on all the bytes of a machine word at once.
//
// A q is two stages, each a linear mix of a byte's nibbles and then a 4-bit table for either. A
// table is evaluated as a polynomial in its input's bits. The coefficients are constants with a
// nibble for each nibble of the word, so one evaluation serves q0 and q1 alike.
//
// Every mask has four or more independent lanes, so a compiler has no condition to branch on.
#include "gen/twofish_ct_tables.h"
#include "twofish_ct.h"

typedef uintptr_t lanes;

#define EACH_BYTE(byte) (UINTPTR_MAX / UINT8_MAX * (byte))
#define EACH_WORD(word) (UINTPTR_MAX / UINT32_MAX * (word))

enum { LAST_STEP = 4 };

static ALWAYS_INLINE lanes evaluate(const uint64_t terms[16], lanes x) {
    lanes has[4];  // 15 in each nibble that has this bit
#pragma GCC unroll 4
    for (unsigned bit = 0; bit < 4; bit++) {
        has[bit] = (x >> bit & EACH_BYTE(0x11)) * 15;
    }
    lanes parts[4];
#pragma GCC unroll 4
    for (unsigned part = 0; part < 4; part++, terms += 4) {
        parts[part] =
            (lanes)(terms[0] ^ (has[0] & terms[1]) ^ (has[1] & (terms[2] ^ (has[0] & terms[3]))));
    }
    return parts[0] ^ (has[2] & parts[1]) ^ (has[3] & (parts[2] ^ (has[2] & parts[3])));
}

// The two mixed nibbles of each byte. Both are left in its low one.
static ALWAYS_INLINE lanes mixed_a(lanes x) { return (x ^ x >> 4) & EACH_BYTE(0x0f); }
static ALWAYS_INLINE lanes mixed_b(lanes x) {
    return (x >> 4 & EACH_BYTE(0x0f)) ^ (x >> 1 & EACH_BYTE(7)) ^ (mixed_a(x) & EACH_BYTE(1)) << 3;
}

// Each column's q at one step. The nibbles change places for the second stage, as q's output has.
static ALWAYS_INLINE lanes q(size_t step, lanes x) {
    x = evaluate(twofish_q_terms[2 * step], mixed_a(x) << 4 | mixed_b(x));
    return evaluate(twofish_q_terms[2 * step + 1], mixed_b(x) << 4 | mixed_a(x));
}

// Divides each byte by x, in MDS's field.
static ALWAYS_INLINE lanes halve(lanes y) {
    return (y >> 1 & EACH_BYTE(0x7f)) ^ (y & EACH_BYTE(1)) * (TWOFISH_MDS_MODULUS >> 1);
}

// The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2, and goes diagonal by diagonal.
static ALWAYS_INLINE lanes mds(lanes y) {
    const lanes half = halve(y);
    const lanes quarter = halve(half);
    lanes sum = 0;
#pragma GCC unroll 4
    for (size_t diagonal = 4; diagonal-- > 0;) {
        const uint64_t *has = twofish_mds_diagonals[diagonal];
        sum = (sum << 8 & ~EACH_WORD(0xff)) | (sum >> 24 & EACH_WORD(0xff));
        sum ^= y ^ (half & (lanes)has[0]) ^ (quarter & (lanes)has[1]);
    }
    return sum;
}

uint64_t moray_twofish_ct_h(uint64_t x, const uint64_t list[4], size_t layers) {
    uint64_t h = 0;
    for (size_t shift = 0; shift < 64; shift += 8 * sizeof(lanes)) {
        lanes y = (lanes)(x >> shift);
        for (size_t layer = layers; layer-- > 0;) {
            y = q(layer, y) ^ (lanes)(list[layer] >> shift);
        }
        h |= (uint64_t)mds(q(LAST_STEP, y)) << shift;
    }
    return h;
}
