// Constant-time Twofish with on-the-fly keying, on SSSE3. Each call sets up a zero-keyed schedule
// on the stack, which takes less time than one block, and runs zero keying's kernel on it.
//
// Leaks: nothing but the key's length.
#include "twofish_on_the_fly.h"

#include "schedules/twofish_ct.h"

#if defined __x86_64__ || defined __i386__

static void expand(struct twofish_ct *whole, const struct twofish_on_the_fly *key) {
    moray_twofish_ssse3_ct_expand(whole, (const uint8_t *)key->key, 8 * (size_t)key->layers, NULL);
}

void moray_twofish_ssse3_on_the_fly_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                            size_t blocks) {
    struct twofish_ct whole;
    expand(&whole, schedule);
    moray_twofish_ssse3_ct_zero_encrypt(&whole, out, in, blocks);
    wipe(&whole, sizeof whole);
}

void moray_twofish_ssse3_on_the_fly_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                            size_t blocks) {
    struct twofish_ct whole;
    expand(&whole, schedule);
    moray_twofish_ssse3_ct_zero_decrypt(&whole, out, in, blocks);
    wipe(&whole, sizeof whole);
}

void moray_twofish_ssse3_on_the_fly_cbc_encrypt(const void *schedule, uint8_t *out,
                                                const uint8_t *in, size_t blocks,
                                                uint8_t chain[16]) {
    struct twofish_ct whole;
    expand(&whole, schedule);
    moray_twofish_ssse3_ct_zero_cbc_encrypt(&whole, out, in, blocks, chain);
    wipe(&whole, sizeof whole);
}

#endif
