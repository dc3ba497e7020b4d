// Twofish with full keying in C, one block at a time, for any CPU. Rounds go in pairs, so that the
// halves never swap.
//
// Leaks: table addresses depend on key and data, and show in the cache.
#include "schedules/twofish.h"

#include "bytes.h"
#include "kernels.h"

struct half {
    uint32_t first;
    uint32_t second;
};

static inline struct half load_half(const uint8_t *in, const uint32_t whitening[2]) {
    return (struct half){load_le32(in) ^ whitening[0], load_le32(in + 4) ^ whitening[1]};
}

static inline void store_half(uint8_t *out, struct half x, const uint32_t whitening[2]) {
    store_le32(out, x.first ^ whitening[0]);
    store_le32(out + 4, x.second ^ whitening[1]);
}

static inline uint32_t g(const struct twofish_schedule *key, uint32_t x) {
    return key->tables[0][x & 0xff] ^ key->tables[1][x >> 8 & 0xff] ^
           key->tables[2][x >> 16 & 0xff] ^ key->tables[3][x >> 24];
}

static ALWAYS_INLINE struct half f(const struct twofish_schedule *key, size_t round,
                                   struct half x) {
    const uint32_t t0 = g(key, x.first);
    const uint32_t t1 = g(key, rotate_left(x.second, 8));
    return (struct half){t0 + t1 + key->subkeys[2 * round + 8],
                         t0 + 2 * t1 + key->subkeys[2 * round + 9]};
}

static inline struct half mix(struct half x, struct half with) {
    return (struct half){rotate_right(x.first ^ with.first, 1),
                         rotate_left(x.second, 1) ^ with.second};
}

static inline struct half unmix(struct half x, struct half with) {
    return (struct half){rotate_left(x.first, 1) ^ with.first,
                         rotate_right(x.second ^ with.second, 1)};
}

void moray_twofish_portable_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                    size_t blocks) {
    const struct twofish_schedule *key = schedule;
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        struct half left = load_half(in, key->subkeys);
        struct half right = load_half(in + 8, key->subkeys + 2);
        for (size_t round = 0; round < TWOFISH_ROUNDS; round += 2) {
            right = mix(right, f(key, round, left));
            left = mix(left, f(key, round + 1, right));
        }
        store_half(out, right, key->subkeys + 4);
        store_half(out + 8, left, key->subkeys + 6);
    }
}

void moray_twofish_portable_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                    size_t blocks) {
    const struct twofish_schedule *key = schedule;
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        struct half right = load_half(in, key->subkeys + 4);
        struct half left = load_half(in + 8, key->subkeys + 6);
        for (size_t round = TWOFISH_ROUNDS; round > 0; round -= 2) {
            left = unmix(left, f(key, round - 1, right));
            right = unmix(right, f(key, round - 2, left));
        }
        store_half(out, left, key->subkeys);
        store_half(out + 8, right, key->subkeys + 2);
    }
}
