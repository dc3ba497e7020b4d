#include "twofish.h"

#include "bytes.h"
#include "gen/twofish_tables.h"

// A list of key words for h, byte by byte. Each byte has a word to itself, which keeps compilers
// from narrowing the look-ups to byte registers that they must then widen again.
struct key_list {
    uint32_t bytes[4][4];
};

struct key_lists {
    struct key_list even;
    struct key_list odd;
    struct key_list sbox;
};

static void set_word(struct key_list *list, size_t index, uint32_t word) {
    for (unsigned byte = 0; byte < 4; byte++) {
        list->bytes[index][byte] = word >> 8 * byte & 0xff;
    }
}

static uint32_t times_rs(uint64_t key_bytes) {
    uint32_t word = 0;
    for (unsigned nibble = 0; nibble < 16; nibble++) {
        word ^= twofish_rs[nibble][key_bytes >> 4 * nibble & 0xf];
    }
    return word;
}

// What input byte number `byte`, with value `x`, adds to h under a list of `k` words.
static ALWAYS_INLINE uint32_t h_part(unsigned byte, uint32_t x, const struct key_list *list,
                                     size_t k) {
#pragma GCC unroll 4
    for (size_t word = k; word > 0; word--) {
        x = twofish_q[twofish_q_before[byte][word - 1]][x] ^ list->bytes[word - 1][byte];
    }
    return twofish_last_q_and_mds[byte][x];
}

// h of the word whose four bytes are all `x`.
static ALWAYS_INLINE uint32_t h(uint32_t x, const struct key_list *list, size_t k) {
    return h_part(0, x, list, k) ^ h_part(1, x, list, k) ^ h_part(2, x, list, k) ^
           h_part(3, x, list, k);
}

static ALWAYS_INLINE void fill(struct twofish_schedule *restrict schedule,
                               const struct key_lists *lists, size_t k) {
    for (unsigned i = 0; i < TWOFISH_SUBKEYS; i += 2) {
        const uint32_t a = h(i, &lists->even, k);
        const uint32_t b = rotate_left(h(i + 1, &lists->odd, k), 8);
        schedule->subkeys[i] = a + b;
        schedule->subkeys[i + 1] = rotate_left(a + 2 * b, 9);
    }
    for (unsigned x = 0; x < 256; x++) {
#pragma GCC unroll 4
        for (unsigned byte = 0; byte < 4; byte++) {
            schedule->tables[byte][x] = h_part(byte, x, &lists->sbox, k);
        }
    }
}

void moray_twofish_expand(void *schedule, const uint8_t *bytes, size_t len) {
    uint8_t padded[MORAY_MAX_KEY_BYTES] = {0};
    memcpy(padded, bytes, len);

    const size_t k = len <= 16 ? 2 : (len + 7) / 8;
    struct key_lists lists = {0};
    for (size_t i = 0; i < k; i++) {
        set_word(&lists.even, i, load_le32(padded + 8 * i));
        set_word(&lists.odd, i, load_le32(padded + 8 * i + 4));
        set_word(&lists.sbox, k - 1 - i, times_rs(load_le64(padded + 8 * i)));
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
