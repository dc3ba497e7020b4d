// Twofish's schedules, one for each of the papers' keying options. asm/twofish/schedules.inc
// mirrors those that assembly reads.
#ifndef MORAY_SCHEDULES_TWOFISH_H
#define MORAY_SCHEDULES_TWOFISH_H

#include "base/secrets.h"
#include "registry/registry.h"
#include "twofish_h.h"

enum { TWOFISH_ROUNDS = 16, TWOFISH_SUBKEYS = 40 };

// Full keying, and the plain schedule of a default key. The i386 kernels interleave `tables` in
// pairs.
struct twofish_schedule {
    uint32_t subkeys[TWOFISH_SUBKEYS];  // four for the input, four for the output, two a round
    uint32_t tables[4][256];            // each key-dependent S-box, times its column of MDS
};

_Static_assert(sizeof(struct twofish_schedule) == 4256, "hosts' contexts have no spare byte");

struct twofish_compiled {
    struct twofish_schedule full;
    void *code;
    const struct twofish_compiled *owner;  // where this was when its code was written
    void *loops[3];                        // where each mode starts in the code
};

struct twofish_partial {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint8_t sboxes[4][256];  // each S-box up to its last q
};

struct twofish_minimal {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    uint8_t sboxes[4][256];  // each S-box up to the q before that
    uint32_t sbox_key[4];    // the bytes of S's word 0, which go between those two
};

struct twofish_zero {
    uint32_t subkeys[TWOFISH_SUBKEYS];
    struct twofish_list sbox_key;
    uint32_t layers;  // the words in S
};

struct twofish_on_the_fly {
    uint8_t key[4][8];  // padded
    uint32_t sbox_key[4];
    uint32_t layers;
};

// Pads the key, and computes S with the given product by the matrix RS.
static ALWAYS_INLINE void twofish_start_schedule(struct twofish_on_the_fly *schedule,
                                                 const uint8_t *bytes, size_t len,
                                                 uint32_t times_rs(const uint8_t[8])) {
    struct twofish_on_the_fly key = {{{0}}, {0}, len <= 16 ? 2 : (uint32_t)(len + 7) / 8};
    moray_copy(key.key, bytes, len);
    for (size_t i = 0; i < key.layers; i++) {
        key.sbox_key[key.layers - 1 - i] = times_rs(key.key[i]);
    }
    moray_copy(schedule, &key, sizeof key);
    wipe(&key, sizeof key);
}

static inline void twofish_make_lists(struct twofish_lists *lists,
                                      const struct twofish_on_the_fly *key) {
    for (size_t layer = 0; layer < 4; layer++) {
        twofish_set_word(&lists->even, layer, load_le32(key->key[layer]));
        twofish_set_word(&lists->odd, layer, load_le32(key->key[layer] + 4));
        twofish_set_word(&lists->sbox, layer, key->sbox_key[layer]);
    }
}

moray_expand_fn moray_twofish_portable_full_expand, moray_twofish_portable_partial_expand,
    moray_twofish_portable_minimal_expand, moray_twofish_portable_zero_expand,
    moray_twofish_portable_on_the_fly_expand;

#endif
