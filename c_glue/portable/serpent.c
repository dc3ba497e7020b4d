// Serpent in C, one block at a time, for any CPU: the paper's bitslice form, on the circuits and
// subkeys that the scalar kernels use.
//
// Leaks: nothing. No branch or address depends on key or data.
#include "schedules/serpent.h"

#include "gen/serpent_circuits.h"
#include "kernels.h"
#include "secrets.h"

enum { STACK_DEPTH = 192 };

static inline void load_block(uint32_t x[4], const uint8_t *in) {
#pragma GCC unroll 4
    for (size_t word = 0; word < 4; word++) {
        x[word] = load_le32(in + 4 * word);
    }
}

static inline void store_block(uint8_t *out, const uint32_t x[4]) {
#pragma GCC unroll 4
    for (size_t word = 0; word < 4; word++) {
        store_le32(out + 4 * word, x[word]);
    }
}

// The linear transform, with the next subkey added before its last two rotations.
static ALWAYS_INLINE void transform(uint32_t x[4], const uint32_t subkey[4]) {
    const uint32_t a = rotate_left(x[0], 13);
    const uint32_t c = rotate_left(x[2], 3);
    const uint32_t b = rotate_left(x[1] ^ c ^ a, 1);
    const uint32_t d = rotate_left(x[3] ^ c ^ a << 3, 7);
    x[0] = rotate_left(a ^ subkey[0] ^ b ^ d, 5);
    x[1] = b ^ subkey[1];
    x[2] = rotate_left(c ^ subkey[2] ^ d ^ b << 7, 22);
    x[3] = d ^ subkey[3];
}

static ALWAYS_INLINE void untransform(uint32_t x[4], const uint32_t subkey[4]) {
    const uint32_t b = x[1] ^ subkey[1];
    const uint32_t d = x[3] ^ subkey[3];
    const uint32_t a = rotate_right(x[0], 5) ^ subkey[0] ^ b ^ d;
    const uint32_t c = rotate_right(x[2], 22) ^ subkey[2] ^ d ^ b << 7;
    x[0] = rotate_right(a, 13);
    x[1] = rotate_right(b, 1) ^ c ^ a;
    x[2] = rotate_right(c, 3);
    x[3] = rotate_right(d, 7) ^ c ^ a << 3;
}

static inline void add_subkey(uint32_t x[4], const uint32_t subkey[4]) {
#pragma GCC unroll 4
    for (size_t word = 0; word < 4; word++) {
        x[word] ^= subkey[word];
    }
}

static ALWAYS_INLINE void encrypt_round(uint32_t x[4], const struct serpent_schedule *key,
                                        size_t round, serpent_circuit *sbox) {
    sbox(x);
    if (round == SERPENT_ROUNDS - 1) {
        add_subkey(x, key->subkeys[round + 1]);
    } else {
        transform(x, key->subkeys[round + 1]);
    }
}

static ALWAYS_INLINE void decrypt_round(uint32_t x[4], const struct serpent_schedule *key,
                                        size_t round, serpent_circuit *inverse) {
    if (round == SERPENT_ROUNDS - 1) {
        add_subkey(x, key->subkeys[round + 1]);
    } else {
        untransform(x, key->subkeys[round + 1]);
    }
    inverse(x);
}

static NEVER_INLINE void encrypt_blocks(const struct serpent_schedule *key, uint8_t *out,
                                        const uint8_t *in, size_t blocks) {
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        uint32_t x[4];
        load_block(x, in);
        add_subkey(x, key->subkeys[0]);
        for (size_t round = 0; round < SERPENT_ROUNDS; round += 8) {
            encrypt_round(x, key, round, serpent_sbox0);
            encrypt_round(x, key, round + 1, serpent_sbox1);
            encrypt_round(x, key, round + 2, serpent_sbox2);
            encrypt_round(x, key, round + 3, serpent_sbox3);
            encrypt_round(x, key, round + 4, serpent_sbox4);
            encrypt_round(x, key, round + 5, serpent_sbox5);
            encrypt_round(x, key, round + 6, serpent_sbox6);
            encrypt_round(x, key, round + 7, serpent_sbox7);
        }
        store_block(out, x);
    }
}

static NEVER_INLINE void decrypt_blocks(const struct serpent_schedule *key, uint8_t *out,
                                        const uint8_t *in, size_t blocks) {
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        uint32_t x[4];
        load_block(x, in);
        for (size_t round = SERPENT_ROUNDS; round > 0; round -= 8) {
            decrypt_round(x, key, round - 1, serpent_inverse7);
            decrypt_round(x, key, round - 2, serpent_inverse6);
            decrypt_round(x, key, round - 3, serpent_inverse5);
            decrypt_round(x, key, round - 4, serpent_inverse4);
            decrypt_round(x, key, round - 5, serpent_inverse3);
            decrypt_round(x, key, round - 6, serpent_inverse2);
            decrypt_round(x, key, round - 7, serpent_inverse1);
            decrypt_round(x, key, round - 8, serpent_inverse0);
        }
        add_subkey(x, key->subkeys[0]);
        store_block(out, x);
    }
}

void moray_serpent_portable_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                    size_t blocks) {
    encrypt_blocks(schedule, out, in, blocks);
    erase_traces(STACK_DEPTH);
}

void moray_serpent_portable_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                    size_t blocks) {
    decrypt_blocks(schedule, out, in, blocks);
    erase_traces(STACK_DEPTH);
}
