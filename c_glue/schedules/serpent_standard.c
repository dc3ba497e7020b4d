#include "serpent_standard.h"

#include "base/secrets.h"
#include "serpent.h"

// Optimised, the conversions keep to registers.
#ifdef __OPTIMIZE__
enum { STACK_DEPTH = 192 };
#else
enum { STACK_DEPTH = 1024 };
#endif

// A word of the plain schedule is the paper's, rotated right by this...
static ALWAYS_INLINE uint32_t rotation(size_t index, size_t word) {
    static const uint8_t counts[4] = {5, 0, 22, 0};
    return index > 0 && index < SERPENT_ROUNDS ? counts[word] : 0;
}

// ...and XORed with this, which also takes out the S(0) of the S-box that made the subkey.
static ALWAYS_INLINE uint32_t correction(size_t index, size_t word) {
    static const uint8_t at_zero[8] = {0, 8, 15, 3, 1, 7, 15, 1};  // of S3, S2, S1 and so on
    return serpent_subkey_correction[index][word] ^ (0 - (at_zero[index % 8] >> word & 1U));
}

static NEVER_INLINE void to_standard(uint32_t (*standard)[4],
                                     const struct serpent_schedule *plain) {
    for (size_t index = 0; index <= SERPENT_ROUNDS; index++) {
        for (size_t word = 0; word < 4; word++) {
            const uint32_t x = plain->subkeys[index][word] ^ correction(index, word);
            const uint32_t count = rotation(index, word);
            standard[index][word] = x << count | x >> (-count & 31);
        }
    }
}

void moray_serpent_to_standard(void *standard, const void *plain) {
    to_standard(standard, plain);
    erase_traces(STACK_DEPTH);
}

static NEVER_INLINE void from_standard(struct serpent_schedule *plain, const uint32_t *standard) {
#pragma GCC unroll 33
    for (size_t index = 0; index <= SERPENT_ROUNDS; index++) {
#pragma GCC unroll 4
        for (size_t word = 0; word < 4; word++) {
            const uint32_t x = standard[4 * index + word];
            const uint32_t count = rotation(index, word);
            plain->subkeys[index][word] =
                (x >> count | x << (-count & 31)) ^ correction(index, word);
        }
    }
}

void moray_serpent_from_standard(void *plain, const void *standard) {
    from_standard(plain, standard);
    erase_traces(STACK_DEPTH);
}

#if AVX2_IN_C && defined __x86_64__

typedef uint32_t subkey_pair __attribute__((vector_size(32), aligned(4), may_alias));

#define FOR_PAIR(of, index)                                                         \
    (subkey_pair) {                                                                 \
        of(index, 0), of(index, 1), of(index, 2), of(index, 3), of((index) + 1, 0), \
            of((index) + 1, 1), of((index) + 1, 2), of((index) + 1, 3)              \
    }

WITH_AVX2 static ALWAYS_INLINE void convert_pair(struct serpent_schedule *plain,
                                                 const uint32_t *standard, size_t index) {
    const subkey_pair x = *(const subkey_pair *)(standard + 4 * index);
    const subkey_pair counts = FOR_PAIR(rotation, index);
    *(subkey_pair *)plain->subkeys[index] =
        (x >> counts | x << (-counts & 31)) ^ FOR_PAIR(correction, index);
}

WITH_AVX2 static NEVER_INLINE void from_standard_by_avx2(struct serpent_schedule *plain,
                                                         const uint32_t *standard) {
    // There are 33 subkeys, so two pairs overlap.
    convert_pair(plain, standard, SERPENT_ROUNDS - 1);
#pragma GCC unroll 16
    for (size_t index = 0; index < SERPENT_ROUNDS; index += 2) {
        convert_pair(plain, standard, index);
    }
    ERASE_VECTORS();
}

void moray_serpent_from_standard_by_avx2(void *plain, const void *standard) {
    from_standard_by_avx2(plain, standard);
    erase_traces(STACK_DEPTH);
}

#endif
