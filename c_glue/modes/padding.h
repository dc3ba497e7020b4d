// PKCS#7: a message ends in n bytes of value n, from 1 to 16.
#ifndef MORAY_MODES_PADDING_H
#define MORAY_MODES_PADDING_H

#include "base/bytes.h"

// `len` is below 16.
static inline void pad(uint8_t block[16], size_t len) {
    memset(block + len, (int)(BLOCK - len), BLOCK - len);
}

// Zeroes the padding, and leaves the length before it in `*len`. If the padding is bad, it zeroes
// the whole block. No branch or address depends on the block's bytes.
moray_status moray_unpad(uint8_t block[16], size_t *len);

#endif
