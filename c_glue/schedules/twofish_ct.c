#include "twofish_ct.h"

static uint32_t times_rs(const uint8_t key_bytes[8]) {
    uint32_t word = 0;
    for (unsigned bit = 0; bit < 64; bit++) {
        const intptr_t mask = twofish_bit_mask(key_bytes[bit / 8] >> bit % 8);
        word ^= moray_twofish_rs[bit / 4][1U << bit % 4] & (uint32_t)mask;
    }
    return word;
}

static NEVER_INLINE void start(struct twofish_on_the_fly *key, const uint8_t *bytes, size_t len) {
    twofish_start_schedule(key, bytes, len, times_rs);
}

void moray_twofish_ct_complete(struct twofish_ct *whole, const struct twofish_on_the_fly *key) {
    uint64_t list[4];  // the even words beside the odd ones
    for (size_t layer = 0; layer < 4; layer++) {
        list[layer] = load_le64(key->key[layer]);
        whole->sbox_key[layer] = key->sbox_key[layer];
    }
    whole->layers = key->layers;
    for (uint32_t index = 0; index < TWOFISH_SUBKEYS; index += 2) {
        const uint64_t x = twofish_pair(index, index + 1) * 0x01010101;
        const uint64_t h = moray_twofish_ct_h(x, list, key->layers);
        twofish_mix_subkeys(whole->subkeys + index, (uint32_t)h, (uint32_t)(h >> 32));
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
    erase_traces(TWOFISH_CT_STACK_DEPTH);
}

void moray_twofish_portable_ct_on_the_fly_expand(void *schedule, const uint8_t *bytes, size_t len,
                                                 const moray_tables *tables) {
    (void)tables;
    start(schedule, bytes, len);
    erase_traces(TWOFISH_CT_STACK_DEPTH);
}
