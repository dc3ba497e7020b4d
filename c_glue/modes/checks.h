// The argument checks that the modes share.
#ifndef MORAY_MODES_CHECKS_H
#define MORAY_MODES_CHECKS_H

#include "base/bytes.h"
#include "key/key.h"

// Neither length is 0. Unsigned differences cannot overflow at the ends of the address space.
static inline bool overlap(const void *a, size_t a_len, const void *b, size_t b_len) {
    return (uintptr_t)a - (uintptr_t)b < b_len || (uintptr_t)b - (uintptr_t)a < a_len;
}

// The same, for any lengths.
static inline bool share_bytes(const void *a, size_t a_len, const void *b, size_t b_len) {
    return a_len > 0 && b_len > 0 && overlap(a, a_len, b, b_len);
}

static inline moray_status check_call(const moray_key *key, const uint8_t *out, const uint8_t *in,
                                      size_t len) {
    const moray_status status = moray_check_key(key);
    if (status != MORAY_OK || len == 0) {
        return status;
    }
    if (!out || !in) {
        return MORAY_ERROR_NULL_POINTER;
    }
    return out != in && overlap(out, len, in, len) ? MORAY_ERROR_OVERLAP : MORAY_OK;
}

static inline bool overlaps_data(const uint8_t *block, const uint8_t *out, const uint8_t *in,
                                 size_t len) {
    return len > 0 && (overlap(block, BLOCK, out, len) || overlap(block, BLOCK, in, len));
}

// For a mode that updates an IV or counter.
static inline moray_status check_chained_call(const moray_key *key, const uint8_t *chain,
                                              const uint8_t *out, const uint8_t *in, size_t len) {
    const moray_status status = chain ? check_call(key, out, in, len) : MORAY_ERROR_NULL_POINTER;
    return status == MORAY_OK && overlaps_data(chain, out, in, len) ? MORAY_ERROR_IV_OVERLAP
                                                                    : status;
}

static inline moray_status check_cbc_call(const moray_key *key, const uint8_t *iv,
                                          const uint8_t *out, const uint8_t *in, size_t len) {
    return len % BLOCK ? MORAY_ERROR_PARTIAL_BLOCK : check_chained_call(key, iv, out, in, len);
}

static inline moray_status check_second_key(const moray_key *key, const moray_key *second) {
    const moray_status status = moray_check_key(second);
    if (status != MORAY_OK) {
        return status;
    }
    if (key == second) {
        return MORAY_ERROR_SAME_KEY;
    }
    return key->ladder.cipher == second->ladder.cipher ? MORAY_OK : MORAY_ERROR_CIPHER_MISMATCH;
}

#endif
