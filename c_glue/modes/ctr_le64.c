// CTR with a little-endian counter of 64 bits, for the raw layer. No kernel fuses it, so the
// keystream passes through a buffer. Filling and spending that a block at a time would take a fifth
// as long as AVX-512 Twofish does.
#include "base/avx2.h"
#include "blocks.h"
#include "ctr.h"

// Besides the buffer, which is wiped.
enum { STACK_DEPTH = 512 };

// Two blocks, at any alignment.
typedef uint64_t pair __attribute__((vector_size(2 * BLOCK), aligned(1), may_alias));

static ALWAYS_INLINE void count_in_pairs(const moray_key *key, uint8_t counter[16], uint8_t *out,
                                         const uint8_t *in, size_t len) {
    // Twofish's widest kernel gains from two chunks. Serpent's derived keys leave stack for one.
    const size_t most = key->ladder.cipher == MORAY_TWOFISH ? 2 * CHUNK : CHUNK;
    const size_t room = min_size(len + len % sizeof(pair), most);
    enum { CACHE_LINE_BITS = 512 };
    pair *pairs = __builtin_alloca_with_align(room, CACHE_LINE_BITS);
    uint8_t *keystream = (uint8_t *)pairs;

    const uint64_t low = load_le64(counter);
    const uint64_t high = LITTLE_ENDIAN_64(load_le64(counter + 8));
    pair next = {low, high, low + 1, high};
    for (size_t at = 0; at < len; at += most) {
        const size_t count = min_size(len - at, most);
#pragma GCC unroll 4
        for (size_t i = 0; i < (count + BLOCK) / sizeof(pair); i++, next += (pair){2, 0, 2, 0}) {
            pairs[i] =
                (pair){LITTLE_ENDIAN_64(next[0]), next[1], LITTLE_ENDIAN_64(next[2]), next[3]};
        }
        moray_crypt_blocks(key, MORAY_ENCRYPT, keystream, keystream, count);
#pragma GCC unroll 4
        for (size_t i = 0; i < count / sizeof(pair); i++) {
            ((pair *)(out + at))[i] = ((const pair *)(in + at))[i] ^ pairs[i];
        }
        if (count % sizeof(pair) != 0) {
            const size_t last = count - BLOCK;
            moray_xor(out + at + last, in + at + last, keystream + last, BLOCK);
        }
    }
    store_le64(counter, low + len / BLOCK);
    wipe(keystream, room);
}

static NEVER_INLINE void count_plainly(const moray_key *key, uint8_t counter[16], uint8_t *out,
                                       const uint8_t *in, size_t len) {
    count_in_pairs(key, counter, out, in, len);
}

#if AVX2_IN_C
WITH_AVX2 static NEVER_INLINE void count_by_avx2(const moray_key *key, uint8_t counter[16],
                                                 uint8_t *out, const uint8_t *in, size_t len) {
    count_in_pairs(key, counter, out, in, len);
    ERASE_VECTORS();
}
#else
#define count_by_avx2 count_plainly
#endif

void moray_ctr_le64_unchecked(const moray_key *key, uint8_t counter[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    const bool has_avx2 = moray_widest(key)->isa >= MORAY_ISA_AVX2;
    (has_avx2 ? count_by_avx2 : count_plainly)(key, counter, out, in, len);
    erase_traces(STACK_DEPTH);
}
