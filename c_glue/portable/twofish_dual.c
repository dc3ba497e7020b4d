// CBC and CBC-MAC in C, under two fully keyed Twofish keys. Their rounds alternate, so that each
// stream fills the other's waits.
//
// Leaks: table addresses depend on key and data, and show in the cache.
#include "kernels.h"
#include "twofish_rounds.h"

enum { STACK_DEPTH = 384 };

// Takes `block` in `direction`, and encrypts `mac`, both in place.
static ALWAYS_INLINE void crypt_two(const void *schedule, enum moray_direction direction,
                                    uint8_t *block, const void *mac_schedule, uint8_t *mac) {
    const struct view key = {schedule, MORAY_KEYING_FULL, 0};
    const struct view mac_key = {mac_schedule, MORAY_KEYING_FULL, 0};
    struct state x = load_block(key, direction, block);
    struct state y = load_block(mac_key, MORAY_ENCRYPT, mac);
    for (uint32_t done = 0; done < TWOFISH_ROUNDS; done += 2) {
        x = two_rounds(key, direction, done, x);
        y = two_rounds(mac_key, MORAY_ENCRYPT, done, y);
    }
    store_block(key, direction, block, x);
    store_block(mac_key, MORAY_ENCRYPT, mac, y);
}

static NEVER_INLINE void encrypt_and_mac(const void *schedule, uint8_t *out, const uint8_t *in,
                                         size_t blocks, uint8_t chains[32],
                                         const void *mac_schedule) {
    uint8_t *iv = chains;
    uint8_t *mac = chains + BLOCK;
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        xor_block(iv, iv, in);
        xor_block(mac, mac, in);
        crypt_two(schedule, MORAY_ENCRYPT, iv, mac_schedule, mac);
        memcpy(out, iv, BLOCK);
    }
}

// The MAC needs the plaintext, so it runs one block behind.
static NEVER_INLINE void decrypt_and_mac(const void *schedule, uint8_t *out, const uint8_t *in,
                                         size_t blocks, uint8_t chains[32],
                                         const void *mac_schedule) {
    uint8_t *iv = chains;
    uint8_t *mac = chains + BLOCK;
    for (size_t at = 0; at < blocks * BLOCK; at += BLOCK) {
        uint8_t ciphertext[BLOCK];
        memcpy(ciphertext, in + at, BLOCK);
        memcpy(out + at, ciphertext, BLOCK);
        if (at == 0) {
            moray_twofish_portable_full_decrypt(schedule, out, out, 1);
        } else {
            crypt_two(schedule, MORAY_DECRYPT, out + at, mac_schedule, mac);
        }
        xor_block(out + at, out + at, iv);
        xor_block(mac, mac, out + at);
        memcpy(iv, ciphertext, BLOCK);
    }
    moray_twofish_portable_full_encrypt(mac_schedule, mac, mac, 1);
}

void moray_twofish_portable_encrypt_and_mac(const void *schedule, uint8_t *out, const uint8_t *in,
                                            size_t blocks, uint8_t chains[32],
                                            const void *mac_schedule) {
    encrypt_and_mac(schedule, out, in, blocks, chains, mac_schedule);
    erase_traces(STACK_DEPTH);
}

void moray_twofish_portable_decrypt_and_mac(const void *schedule, uint8_t *out, const uint8_t *in,
                                            size_t blocks, uint8_t chains[32],
                                            const void *mac_schedule) {
    decrypt_and_mac(schedule, out, in, blocks, chains, mac_schedule);
    erase_traces(STACK_DEPTH);
}
