#include "twofish_ct.h"

#include "gen/twofish_ct_tables.h"
#include "portable/twofish_sliced_h.h"

enum { START_DEPTH = 512 };

static uint32_t times_rs(const uint8_t key_bytes[8]) {
    const uint64_t bytes = load_le64(key_bytes);
    uint64_t products[4] = {0};  // of each row's entries
    for (unsigned bit = 0; bit < 8; bit++) {
#pragma GCC unroll 4
        for (size_t row = 0; row < 4; row++) {
            products[row] ^= twofish_byte_masks(bytes, bit) & twofish_rs_by_bit[bit][row];
        }
    }
    uint32_t word = 0;
    for (size_t row = 0; row < 4; row++) {
        uint32_t sum = (uint32_t)(products[row] ^ products[row] >> 32);
        sum ^= sum >> 16;
        word |= ((sum ^ sum >> 8) & 0xff) << 8 * row;
    }
    return word;
}

static NEVER_INLINE void start(struct twofish_on_the_fly *key, const uint8_t *bytes, size_t len) {
    twofish_start_schedule(key, bytes, len, times_rs);
}

void moray_twofish_ct_complete(struct twofish_ct *whole, const struct twofish_on_the_fly *key) {
    uint32_t even[4];
    uint32_t odd[4];
    for (size_t layer = 0; layer < 4; layer++) {
        even[layer] = load_le32(key->key[layer]);
        odd[layer] = load_le32(key->key[layer] + 4);
        whole->sbox_key[layer] = key->sbox_key[layer];
    }
    whole->layers = key->layers;

    // The numbers from 32 on are on the second side.
    static const union pair top[3] = {{{0, ~(slice)0}}};
    struct twofish_sliced_lists lists;
    union pair y[WORD_BITS];
    union pair h[WORD_BITS];
    moray_twofish_slice_lists(&lists, even, odd, key->layers);
    moray_twofish_slice_count(y, top);
    moray_twofish_sliced_sboxes(y, y, &lists);
    moray_twofish_sliced_mds(h, y);
    moray_transpose_slices(h);
    for (size_t index = 0; index < TWOFISH_SUBKEYS; index += 2) {
        const union pair *rows = h + index % WORD_BITS;
        const size_t side = index / WORD_BITS;
        twofish_mix_subkeys(whole->subkeys + index, rows[0].words[side][0], rows[1].words[side][0]);
    }
}

static NEVER_INLINE void expand(struct twofish_ct *whole, const uint8_t *bytes, size_t len) {
    struct twofish_on_the_fly key;
    start(&key, bytes, len);
    moray_twofish_ct_complete(whole, &key);
}

void moray_twofish_portable_ct_expand(void *schedule, const uint8_t *bytes, size_t len,
                                      const moray_tables *tables) {
    (void)tables;
    expand(schedule, bytes, len);
    erase_traces(TWOFISH_CT_COMPLETE_DEPTH);
}

void moray_twofish_portable_ct_on_the_fly_expand(void *schedule, const uint8_t *bytes, size_t len,
                                                 const moray_tables *tables) {
    (void)tables;
    start(schedule, bytes, len);
    erase_traces(START_DEPTH);
}
