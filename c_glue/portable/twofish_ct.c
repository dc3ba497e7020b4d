// Constant-time Twofish in C, one block at a time, for any CPU. A round's two g functions are one
// call of the h in schedules/twofish_ct_h.c.
//
// Leaks: nothing but the key's length. No branch or address depends on key or data.
#include "schedules/twofish_ct.h"

#include "kernels.h"
#include "twofish_rounds.h"

static struct half computed_f(const struct twofish_ct *key, const uint64_t list[4], size_t round,
                              struct half x) {
    const uint32_t *subkey = key->subkeys + 2 * round + 8;
    const uint64_t t =
        moray_twofish_ct_h(twofish_pair(x.first, rotate_left(x.second, 8)), list, key->layers);
    return pht((uint32_t)t, (uint32_t)(t >> 32), (struct half){subkey[0], subkey[1]});
}

static void ecb(const struct twofish_ct *key, enum moray_direction direction, uint8_t *out,
                const uint8_t *in, size_t blocks) {
    const struct view whitening = {.schedule = key};
    uint64_t list[4];
    for (size_t layer = 0; layer < 4; layer++) {
        list[layer] = twofish_pair(key->sbox_key[layer], key->sbox_key[layer]);
    }
    for (; blocks > 0; blocks--, in += BLOCK, out += BLOCK) {
        struct state x = load_block(whitening, direction, in);
        for (size_t done = 0; done < TWOFISH_ROUNDS; done++) {
            const struct half changed =
                direction == MORAY_ENCRYPT
                    ? mix(x.right, computed_f(key, list, done, x.left))
                    : unmix(x.right, computed_f(key, list, TWOFISH_ROUNDS - 1 - done, x.left));
            x = (struct state){changed, x.left};
        }
        store_block(whitening, direction, out, x);
    }
}

// On the fly, the subkeys last for one call.
static ALWAYS_INLINE void crypt(const void *schedule, enum moray_direction direction, uint8_t *out,
                                const uint8_t *in, size_t blocks, unsigned keying) {
    struct twofish_ct whole;
    if (keying == MORAY_KEYING_ON_THE_FLY) {
        moray_twofish_ct_complete(&whole, schedule);
        schedule = &whole;
    }
    ecb(schedule, direction, out, in, blocks);
}

DEFINE_ENTRY_POINTS(moray_twofish_portable_ct, TWOFISH_CT_STACK_DEPTH, crypt, MORAY_KEYING_ZERO)
DEFINE_ENTRY_POINTS(moray_twofish_portable_ct_on_the_fly, TWOFISH_CT_STACK_DEPTH, crypt,
                    MORAY_KEYING_ON_THE_FLY)
