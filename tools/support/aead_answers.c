// GHASH starts from a published answer, and goes on as the portable kernel does a block at a time.
// OCB's passes are held to their definition.
#include "aead_answers.h"

#include <stdio.h>

#include "answers.h"
#include "base/bytes.h"
#include "portable/aead.h"
#include "registry/aead.h"

// Every size of group, and a ragged end.
enum { BLOCKS = 119, LENGTH = BLOCKS * MORAY_BLOCK_SIZE };

// H, the ciphertext and their product, from test case 2 of McGrew and Viega's GCM.
static const char hash_key[] = "\x66\xe9\x4b\xd4\xef\x8a\x2c\x3b\x88\x4c\xfa\x59\xca\x34\x2b\x2e";
static const char factor[] = "\x03\x88\xda\xce\x60\xb6\xa3\x92\xf3\x28\xc2\xb9\x71\xb2\xfe\x78";
static const char product[] = "\x5e\x2e\xc7\x46\x91\x70\x62\x88\x2c\x85\xb0\x68\x53\x53\xde\xb7";

static bool ghash_is_right(moray_ghash_fn *entry, const uint8_t *message) {
    struct moray_ghash actual = {0};
    memcpy(actual.key, hash_key, BLOCK);
    entry(&actual, (const uint8_t *)factor, 1);
    if (memcmp(actual.hash, product, BLOCK) != 0) {
        return false;
    }
    struct moray_ghash expected = actual;
    for (size_t at = 0; at < LENGTH; at += BLOCK) {
        moray_ghash_portable(&expected, message + at, 1);
    }
    entry(&actual, message, BLOCKS);
    return memcmp(actual.hash, expected.hash, BLOCK) == 0;
}

static bool ocb_pass_is_right(moray_ocb_fn *entry, bool sums_output, const uint8_t *message) {
    enum { DONE = MORAY_OCB_RUN - BLOCKS / 2 };
    uint8_t steps[MORAY_OCB_RUN_LOG2 + 1][BLOCK];
    fill_randomly((uint8_t *)steps, sizeof steps);
    uint8_t result[LENGTH] = {0};
    struct moray_ocb_state actual = {0};
    entry(&actual, result, message, BLOCKS, DONE, (const uint8_t *)steps);

    struct moray_ocb_state expected = {0};
    for (unsigned n = 0; n < BLOCKS; n++) {
        uint8_t block[BLOCK];
        xor_block(expected.offset, expected.offset, steps[__builtin_ctz(DONE + n + 1)]);
        xor_block(block, message + n * BLOCK, expected.offset);
        xor_block(expected.sum, expected.sum, sums_output ? block : message + n * BLOCK);
        if (memcmp(block, result + n * BLOCK, BLOCK) != 0) {
            return false;
        }
    }
    return memcmp(&actual, &expected, sizeof actual) == 0;
}

static bool check_aead_kernel(const struct moray_aead_kernel *kernel) {
    uint8_t message[LENGTH];
    fill_randomly(message, sizeof message);
    const bool hashes = ghash_is_right(kernel->ghash, message);
    const bool masks = ocb_pass_is_right(kernel->ocb_summing_input, false, message) &&
                       ocb_pass_is_right(kernel->ocb_summing_output, true, message);
    printf("%s\n", !hashes ? "FAILED: GHASH" : !masks ? "FAILED: OCB's offsets" : "passed");
    return hashes && masks;
}

bool check_aead_answers(void) {
    bool right = true;
    for (size_t index = 0; index < moray_aead_registry.kernel_count; index++) {
        const struct moray_aead_kernel *kernel = &moray_aead_registry.kernels[index];
        right &= !begin_self_test(kernel->name, kernel->needs) || check_aead_kernel(kernel);
    }
    return right;
}
