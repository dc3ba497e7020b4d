// Serpent in the form that its proposal calls the most compact: bitslice layout, table S-boxes.
// The tables are indexed by secrets, so this is for measuring and not for use.
#include "base/bytes.h"
#include "claims.h"

static void substitute(uint32_t x[4], const uint8_t sbox[16]) {
    // Each column leaves by the bottom of the words, and its image comes in at the top.
    for (unsigned column = 0; column < 32; column++) {
        uint32_t nibble = 0;
        for (unsigned word = 0; word < 4; word++) {
            nibble |= (x[word] & 1) << word;
        }
        const uint32_t image = sbox[nibble];
        for (unsigned word = 0; word < 4; word++) {
            x[word] = x[word] >> 1 | image >> word << 31;
        }
    }
}

static void add(uint32_t x[4], const uint32_t subkey[4]) {
    for (unsigned word = 0; word < 4; word++) {
        x[word] ^= subkey[word];
    }
}

static void encrypt_block(uint32_t x[4], const uint8_t sboxes[8][16], const uint32_t *subkeys) {
    for (size_t round = 0; round < 32; round++) {
        add(x, &subkeys[4 * round]);
        substitute(x, sboxes[round % 8]);
        if (round < 31) {
            x[0] = rotate_left(x[0], 13);
            x[2] = rotate_left(x[2], 3);
            x[1] = rotate_left(x[1] ^ x[0] ^ x[2], 1);
            x[3] = rotate_left(x[3] ^ x[2] ^ x[0] << 3, 7);
            x[0] = rotate_left(x[0] ^ x[1] ^ x[3], 5);
            x[2] = rotate_left(x[2] ^ x[3] ^ x[1] << 7, 22);
        }
    }
    add(x, &subkeys[128]);
}

static void decrypt_block(uint32_t x[4], const uint8_t sboxes[8][16], const uint32_t *subkeys) {
    add(x, &subkeys[128]);
    for (size_t round = 32; round-- > 0;) {
        if (round < 31) {
            x[2] = rotate_right(x[2], 22) ^ x[3] ^ x[1] << 7;
            x[0] = rotate_right(x[0], 5) ^ x[1] ^ x[3];
            x[3] = rotate_right(x[3], 7) ^ x[2] ^ x[0] << 3;
            x[1] = rotate_right(x[1], 1) ^ x[0] ^ x[2];
            x[2] = rotate_right(x[2], 3);
            x[0] = rotate_right(x[0], 13);
        }
        uint8_t inverse[16];
        for (uint8_t nibble = 0; nibble < 16; nibble++) {
            inverse[sboxes[round % 8][nibble]] = nibble;
        }
        substitute(x, inverse);
        add(x, &subkeys[4 * round]);
    }
}

void compact_serpent(const uint8_t sboxes[8][16], const uint32_t key[8], uint32_t (*blocks)[4],
                     size_t count, size_t decrypt) {
    uint32_t w[8 + 132];
    for (size_t i = 0; i < 8; i++) {
        w[i] = key[i];
    }
    for (uint32_t i = 0; i < 132; i++) {
        w[i + 8] = rotate_left(w[i] ^ w[i + 3] ^ w[i + 5] ^ w[i + 7] ^ 0x9e3779b9 ^ i, 11);
    }
    uint32_t *subkeys = &w[8];
    for (size_t i = 0; i <= 32; i++) {
        substitute(&subkeys[4 * i], sboxes[(35 - i) % 8]);
    }
    for (size_t block = 0; block < count; block++) {
        (decrypt ? decrypt_block : encrypt_block)(blocks[block], sboxes, subkeys);
    }
}
