#include "blocks.h"
#include "checks.h"

// Writes a counter block for each block begun in `len` bytes, and returns their length.
static size_t count_blocks(uint8_t *blocks, uint8_t counter[16], size_t len) {
    uint64_t high = load_be64(counter);
    uint64_t low = load_be64(counter + 8);
    size_t at = 0;
    for (; at < len; at += BLOCK) {
        store_be64(blocks + at, high);
        store_be64(blocks + at + 8, low);
        low++;
        high += low == 0;
    }
    store_be64(counter, high);
    store_be64(counter + 8, low);
    return at;
}

static void ctr_in_chunks(const moray_key *key, uint8_t counter[16], uint8_t *out,
                          const uint8_t *in, size_t len) {
    uint8_t keystream[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        moray_crypt_blocks(key, MORAY_ENCRYPT, keystream, keystream,
                           count_blocks(keystream, counter, count));
        moray_xor(out + at, in + at, keystream, count);
    }
    wipe(keystream, min_size(len + BLOCK - 1, CHUNK));
}

static moray_chained_fn *fused_ctr(const struct moray_kernel *kernel,
                                   enum moray_direction direction) {
    (void)direction;
    return kernel->ctr;
}

moray_status moray_ctr(const moray_key *key, uint8_t counter[16], uint8_t *out, const uint8_t *in,
                       size_t len) {
    const moray_status status = check_chained_call(key, counter, out, in, len);
    if (status != MORAY_OK) {
        return status;
    }
    const size_t done = run_fused(key, fused_ctr, MORAY_ENCRYPT, counter, out, in, len);
    if (done < len) {
        ctr_in_chunks(key, counter, out + done, in + done, len - done);
    }
    return MORAY_OK;
}
