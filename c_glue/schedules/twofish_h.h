// Twofish's function h, from which both the subkeys and the S-boxes come.
//
// Each byte of its input goes down a column of layers. Layer i is a q and then an XOR with the byte
// of list word i, and the layers are counted down to 0. A last q and the MDS matrix follow.
#ifndef MORAY_SCHEDULES_TWOFISH_H_H
#define MORAY_SCHEDULES_TWOFISH_H_H

#include "base/bytes.h"
#include "gen/twofish_tables.h"

// A list of key words, byte by byte. Each byte has a word to itself, which keeps compilers from
// narrowing the look-ups to byte registers that they must then widen again.
struct twofish_list {
    uint32_t bytes[4][4];
};

static inline void twofish_set_word(struct twofish_list *list, size_t layer, uint32_t word) {
    for (unsigned byte = 0; byte < 4; byte++) {
        list->bytes[layer][byte] = word >> 8 * byte & 0xff;
    }
}

// Takes `x` through layers `from` - 1 down to `to` of column `byte`.
static ALWAYS_INLINE uint32_t twofish_descend(unsigned byte, uint32_t x,
                                              const struct twofish_list *list, size_t from,
                                              size_t to) {
#pragma GCC unroll 4
    for (size_t layer = from; layer > to; layer--) {
        x = moray_twofish_q[twofish_q_before[byte][layer - 1]][x] ^ list->bytes[layer - 1][byte];
    }
    return x;
}

// What input byte number `byte`, with value `x`, adds to h.
static ALWAYS_INLINE uint32_t twofish_h_part(unsigned byte, uint32_t x,
                                             const struct twofish_list *list, size_t layers) {
    return moray_twofish_last_q_and_mds[byte][twofish_descend(byte, x, list, layers, 0)];
}

// h of the word whose four bytes are all `x`.
static ALWAYS_INLINE uint32_t twofish_h(uint32_t x, const struct twofish_list *list,
                                        size_t layers) {
    return twofish_h_part(0, x, list, layers) ^ twofish_h_part(1, x, list, layers) ^
           twofish_h_part(2, x, list, layers) ^ twofish_h_part(3, x, list, layers);
}

// The three lists that a key gives.
struct twofish_lists {
    struct twofish_list even;
    struct twofish_list odd;
    struct twofish_list sbox;
};

// Two subkeys, from h under the even list and under the odd one.
static ALWAYS_INLINE void twofish_mix_subkeys(uint32_t pair[2], uint32_t even, uint32_t odd) {
    const uint32_t b = rotate_left(odd, 8);
    pair[0] = even + b;
    pair[1] = rotate_left(even + 2 * b, 9);
}

// Subkeys `index` and `index` + 1, for an even index.
static ALWAYS_INLINE void twofish_subkey_pair(uint32_t pair[2], uint32_t index,
                                              const struct twofish_lists *lists, size_t layers) {
    twofish_mix_subkeys(pair, twofish_h(index, &lists->even, layers),
                        twofish_h(index + 1, &lists->odd, layers));
}

// Calls function(..., layers) with a constant, so that the layers unroll.
#define WITH_CONSTANT_LAYERS(layers, function, ...) \
    ((layers) == 2   ? function(__VA_ARGS__, 2)     \
     : (layers) == 3 ? function(__VA_ARGS__, 3)     \
                     : function(__VA_ARGS__, 4))

#endif
