// Constant-time Twofish in C, one block at a time, for keys that hold their S-boxes. Each look-up
// reads all of them.
//
// Entry x of the four S-boxes is a word, which the top two bits of x place in a pair of slices. The
// pair is a polynomial in the other six: term n is the coefficient of the product of those that n
// has. That takes two operations for each pair, where choosing among them would take three.
//
// Leaks: nothing but, in set-up, the key's length. No branch or address depends on key or data.
// Every mask has four or more independent parts, so a compiler has no condition to branch on.
#include "kernels.h"
#include "twofish_ct_rounds.h"
#include "twofish_sliced_h.h"

// On 32 bits at a time this is little faster than twofish_ct.c, and its set-up is much slower.
#if SLICE_BITS == 64

enum { STACK_DEPTH = 2048, DERIVE_DEPTH = 3072, TERMS = 64 };

static NEVER_INLINE void derive(struct twofish_ct_sboxes *derived, const struct twofish_ct *key) {
    struct twofish_sliced_lists lists;
    union pair terms[TERMS];
    moray_twofish_slice_lists(&lists, key->sbox_key, key->sbox_key, key->layers);
    for (size_t at = 0; at < TERMS; at += WORD_BITS) {
        const slice ones = ~(slice)0;
        const slice later = at > 0 ? ones : 0;
        const union pair top[3] = {{{later, later}}, {{0, ones}}, {{ones << 32, ones << 32}}};
        moray_twofish_slice_count(terms + at, top);
        moray_twofish_sliced_sboxes(terms + at, terms + at, &lists);
        moray_transpose_slices(terms + at);
    }
    // From values to coefficients.
    for (size_t step = 1; step < TERMS; step *= 2) {
        for (size_t at = step; at < TERMS; at = (at + 1) | step) {
            for (size_t part = 0; part < PARTS; part++) {
                terms[at].parts[part] ^= terms[at - step].parts[part];
            }
        }
    }
    moray_copy(derived->subkeys, key->subkeys, sizeof key->subkeys);
    moray_copy(derived->terms, terms, sizeof terms);
}

void moray_twofish_portable_ct_sboxes(void *derived, const void *plain) {
    derive(derived, plain);
    erase_traces(DERIVE_DEPTH);
}

// In three variables.
static ALWAYS_INLINE wide polynomial(const wide terms[8], const wide has[3]) {
    wide sums[4];
#pragma GCC unroll 4
    for (size_t at = 0; at < 4; at++) {
        sums[at] = terms[2 * at] ^ (has[0] & terms[2 * at + 1]);
    }
    return sums[0] ^ (has[1] & sums[1]) ^ (has[2] & (sums[2] ^ (has[1] & sums[3])));
}

static ALWAYS_INLINE slice choose(slice mask, slice if_clear, slice if_set) {
    return if_clear ^ (mask & (if_clear ^ if_set));
}

static ALWAYS_INLINE uint32_t look_up(const struct twofish_ct_sboxes *key, uint32_t x) {
    const slice twice = x | (slice)x << WORD_BITS;
    wide has[6];
#pragma GCC unroll 6
    for (unsigned bit = 0; bit < 6; bit++) {
        const wide lowest = part_of(0, twice, twice) >> bit & EACH_WORD(0x01010101);
        has[bit] = (lowest << 8) - lowest;
    }
    union pair found;
    for (size_t part = 0; part < PARTS; part++) {
        wide sums[8];
#pragma GCC unroll 8
        for (size_t group = 0; group < 8; group++) {
            wide terms[8];
#pragma GCC unroll 8
            for (size_t at = 0; at < 8; at++) {
                memcpy(&terms[at], key->terms[8 * group + at][part], sizeof(wide));
            }
            sums[group] = polynomial(terms, has);
        }
        found.parts[part] = polynomial(sums, has + 3);
    }
    const slice side = choose(twofish_byte_masks(twice, 6), found.sides[0], found.sides[1]);
    return (uint32_t)choose(twofish_byte_masks(twice, 7), side, side >> WORD_BITS);
}

static ALWAYS_INLINE struct half scanned_sboxes(const void *schedule, struct half x) {
    return (struct half){look_up(schedule, x.first), look_up(schedule, x.second)};
}

// One copy serves both directions.
static NEVER_INLINE void crypt(const struct twofish_ct_sboxes *key, enum moray_direction direction,
                               uint8_t *out, const uint8_t *in, size_t blocks) {
    crypt_with(scanned_sboxes, key, key->subkeys, direction, out, in, blocks);
}

void moray_twofish_portable_narrow_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                           size_t blocks) {
    crypt(schedule, MORAY_ENCRYPT, out, in, blocks);
    erase_traces(STACK_DEPTH);
}

void moray_twofish_portable_narrow_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                           size_t blocks) {
    crypt(schedule, MORAY_DECRYPT, out, in, blocks);
    erase_traces(STACK_DEPTH);
}

#endif
