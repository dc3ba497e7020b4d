// CTR with a little-endian counter of 64 bits, for the raw layer. No kernel fuses it, so the
// keystream passes through a buffer. Filling and spending that a block at a time would take a fifth
// as long as AVX-512 Twofish does, so it goes in pairs of blocks.
#include "base/avx2.h"
#include "blocks.h"
#include "ctr.h"

// Optimised, the two passes keep nearly all in registers.
#ifdef __OPTIMIZE__
enum { STACK_DEPTH = 256 };
#else
enum { STACK_DEPTH = 1024 };
#endif

// Two blocks, at any alignment.
typedef uint64_t pair __attribute__((vector_size(2 * BLOCK), aligned(1), may_alias));

// Writes counters for `len` bytes, rounded up to a pair, and leaves the next one in `counter`.
static ALWAYS_INLINE void fill_pairs(pair *pairs, uint8_t counter[16], size_t len) {
    const uint64_t low = load_le64(counter);
    const uint64_t high = LITTLE_ENDIAN_64(load_le64(counter + 8));
    store_le64(counter, low + len / BLOCK);
    pair next = {low, high, low + 1, high};
#pragma GCC unroll 4
    for (size_t i = 0; i < (len + BLOCK) / sizeof(pair); i++, next += (pair){2, 0, 2, 0}) {
        pairs[i] = (pair){LITTLE_ENDIAN_64(next[0]), next[1], LITTLE_ENDIAN_64(next[2]), next[3]};
    }
}

static ALWAYS_INLINE void spend_pairs(uint8_t *out, const uint8_t *in, const pair *keystream,
                                      size_t len) {
#pragma GCC unroll 4
    for (size_t i = 0; i < len / sizeof(pair); i++) {
        ((pair *)out)[i] = ((const pair *)in)[i] ^ keystream[i];
    }
    if (len % sizeof(pair) != 0) {
        const size_t last = len - BLOCK;
        xor_block(out + last, in + last, (const uint8_t *)keystream + last);
    }
}

static NEVER_INLINE void fill(pair *pairs, uint8_t counter[16], size_t len) {
    fill_pairs(pairs, counter, len);
}

static NEVER_INLINE void spend(uint8_t *out, const uint8_t *in, const pair *keystream, size_t len) {
    spend_pairs(out, in, keystream, len);
}

#if AVX2_IN_C
WITH_AVX2 static NEVER_INLINE void fill_by_avx2(pair *pairs, uint8_t counter[16], size_t len) {
    fill_pairs(pairs, counter, len);
    ERASE_VECTORS();
}

WITH_AVX2 static NEVER_INLINE void spend_by_avx2(uint8_t *out, const uint8_t *in,
                                                 const pair *keystream, size_t len) {
    spend_pairs(out, in, keystream, len);
    ERASE_VECTORS();
}
#else
#define fill_by_avx2 fill
#define spend_by_avx2 spend
#endif

void moray_ctr_le64_unchecked(const moray_key *key, uint8_t counter[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    const bool has_avx2 = moray_widest(&key->ladder)->isa >= MORAY_ISA_AVX2;
    // Twofish's widest kernel gains from two chunks. Serpent's derived schedule leaves stack for
    // one.
    const size_t most = key->ladder.cipher == MORAY_TWOFISH ? 2 * CHUNK : CHUNK;
    const size_t room = min_size(len + len % sizeof(pair), most);
    enum { CACHE_LINE_BITS = 512 };
    void *keystream = __builtin_alloca_with_align(room, CACHE_LINE_BITS);
    for (size_t at = 0; at < len; at += most) {
        const size_t count = min_size(len - at, most);
        (has_avx2 ? fill_by_avx2 : fill)(keystream, counter, count);
        moray_crypt_blocks(key, MORAY_ENCRYPT, keystream, keystream, count);
        (has_avx2 ? spend_by_avx2 : spend)(out + at, in + at, keystream, count);
    }
    wipe(keystream, room);
    erase_traces(STACK_DEPTH);
}
