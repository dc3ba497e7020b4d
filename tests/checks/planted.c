// Faults that the checks must find. The linker's --wrap puts these
// functions around the library's own, and MORAY_PLANT names the one fault that is switched on.
#include <stdlib.h>
#include <string.h>

#include "modes/padding.h"
#include "portable/aead.h"

static bool planted(const char *fault) {
    const char *chosen = getenv("MORAY_PLANT");
    return chosen && strcmp(chosen, fault) == 0;
}

static volatile uint8_t table[256];

// Whether a tag was right is public once it is known, so memcheck's program needs to hear of it.
void (*on_tag_verdict)(moray_status *verdict);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAP(type, name) type __real_##name, __wrap_##name

WRAP(moray_blocks_fn, moray_serpent_portable_encrypt);
WRAP(moray_expand_fn, moray_serpent_expand);
WRAP(__typeof__(moray_verify_tag), moray_verify_tag);
WRAP(__typeof__(moray_unpad), moray_unpad);
WRAP(moray_ghash_fn, moray_ghash_portable);
WRAP(__typeof__(moray_cmac_many), moray_cmac_many);
WRAP(__typeof__(moray_ctr), moray_ctr);
WRAP(__typeof__(moray_this_cpu), moray_this_cpu);

void __wrap_moray_serpent_portable_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                           size_t blocks) {
    if (planted("table for one block") && blocks == 1) {
        table[0] = table[in[0]];
    }
    if (planted("read past the input")) {
        table[0] = in[blocks * MORAY_BLOCK_SIZE];
    }
    if (planted("aligned load")) {
        table[0] = (uint8_t)(*(const uint32_t *)in >> 4);
    }
    if (planted("scratch in the key")) {
        *(volatile uint8_t *)schedule = *(const uint8_t *)schedule;
    }
    __real_moray_serpent_portable_encrypt(schedule, out, in, blocks);
}

void __wrap_moray_serpent_expand(void *schedule, const uint8_t *bytes, size_t len,
                                 const moray_tables *tables) {
    if (planted("branch on a short key") && len == 13 && bytes[0] == 0) {
        table[0] = 1;
    }
    __real_moray_serpent_expand(schedule, bytes, len, tables);
}

moray_status __wrap_moray_verify_tag(const uint8_t *tag, const uint8_t *expected, size_t len) {
    if (planted("early exit from a tag") && tag[0] != expected[0]) {
        return MORAY_ERROR_WRONG_TAG;
    }
    moray_status verdict = __real_moray_verify_tag(tag, expected, len);
    if (on_tag_verdict) {
        on_tag_verdict(&verdict);
    }
    return planted("short tag accepted") && len < BLOCK ? MORAY_OK : verdict;
}

moray_status __wrap_moray_unpad(uint8_t block[16], size_t *len) {
    if (planted("early exit from padding") && block[BLOCK - 1] > BLOCK) {
        *len = 0;
        return MORAY_ERROR_BAD_PADDING;
    }
    return __real_moray_unpad(block, len);
}

void __wrap_moray_ghash_portable(struct moray_ghash *ghash, const uint8_t *in, size_t blocks) {
    if (planted("table in GHASH")) {
        table[0] = table[ghash->key[0]];
    }
    __real_moray_ghash_portable(ghash, in, blocks);
}

moray_status __wrap_moray_cmac_many(const moray_cmac_message *messages, size_t count) {
    const bool skips = planted("last message skipped") && count > 1;
    return __real_moray_cmac_many(messages, count - skips);
}

moray_status __wrap_moray_ctr(const moray_key *key, uint8_t counter[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    len = planted("32-bit length") ? (uint32_t)len : len;
    const moray_status status = __real_moray_ctr(key, counter, out, in, len);
    if (planted("wrong third block") && status == MORAY_OK && len > 2 * BLOCK) {
        out[2 * BLOCK] ^= 1;
    }
    if (planted("write before refusing") && status != MORAY_OK && counter) {
        counter[15]++;
    }
    return planted("overlap accepted") && status == MORAY_ERROR_OVERLAP ? MORAY_OK : status;
}

struct moray_cpu __wrap_moray_this_cpu(void) {
    static volatile bool asked;
    if (planted("plain CPU word") && !asked) {
        asked = true;
    }
    return __real_moray_this_cpu();
}
// NOLINTEND(bugprone-reserved-identifier)
