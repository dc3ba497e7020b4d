#include "twofish.h"

#include "bytes.h"
#include "gen/twofish_tables.h"

// The three lists of key words that h takes.
struct key_lists {
    uint32_t even[4];
    uint32_t odd[4];
    uint32_t sbox[4];
};

static uint32_t times_rs(uint64_t key_bytes) {
    uint32_t word = 0;
    for (unsigned nibble = 0; nibble < 16; nibble++) {
        word ^= twofish_rs[nibble][key_bytes >> 4 * nibble & 0xf];
    }
    return word;
}

// What input byte number `byte`, with value `x`, adds to h under a list of `k` words.
static ALWAYS_INLINE uint32_t h_part(unsigned byte, uint8_t x, const uint32_t list[4], size_t k) {
#pragma GCC unroll 4
    for (size_t word = k; word > 0; word--) {
        x = twofish_q[twofish_q_before[byte][word - 1]][x] ^ (uint8_t)(list[word - 1] >> 8 * byte);
    }
    return twofish_last_q_and_mds[byte][x];
}

// h of the word whose four bytes are all `x`.
static ALWAYS_INLINE uint32_t h(uint8_t x, const uint32_t list[4], size_t k) {
    return h_part(0, x, list, k) ^ h_part(1, x, list, k) ^ h_part(2, x, list, k) ^
           h_part(3, x, list, k);
}

static ALWAYS_INLINE void fill(struct twofish_schedule *restrict schedule,
                               const struct key_lists *lists, size_t k) {
    for (unsigned i = 0; i < TWOFISH_SUBKEYS; i += 2) {
        const uint32_t a = h((uint8_t)i, lists->even, k);
        const uint32_t b = rotate_left(h((uint8_t)(i + 1), lists->odd, k), 8);
        schedule->subkeys[i] = a + b;
        schedule->subkeys[i + 1] = rotate_left(a + 2 * b, 9);
    }
#pragma GCC unroll 4
    for (unsigned byte = 0; byte < 4; byte++) {
        for (unsigned x = 0; x < 256; x++) {
            schedule->tables[byte][x] = h_part(byte, (uint8_t)x, lists->sbox, k);
        }
    }
}

void moray_twofish_expand(void *schedule, const uint8_t *bytes, size_t len) {
    uint8_t padded[MORAY_MAX_KEY_BYTES] = {0};
    memcpy(padded, bytes, len);

    const size_t k = len <= 16 ? 2 : (len + 7) / 8;
    struct key_lists lists = {0};
    for (size_t i = 0; i < k; i++) {
        lists.even[i] = load_le32(padded + 8 * i);
        lists.odd[i] = load_le32(padded + 8 * i + 4);
        lists.sbox[k - 1 - i] = times_rs(load_le64(padded + 8 * i));
    }

    // A copy for each length, so that the chain of q's unrolls.
    if (k == 2) {
        fill(schedule, &lists, 2);
    } else if (k == 3) {
        fill(schedule, &lists, 3);
    } else {
        fill(schedule, &lists, 4);
    }
    wipe(padded, sizeof padded);
    wipe(&lists, sizeof lists);
}
