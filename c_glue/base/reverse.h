// The change of byte order for MORAY_SERPENT_REVERSED, under the rules of secrets.h.
#ifndef MORAY_BASE_REVERSE_H
#define MORAY_BASE_REVERSE_H

#include "bytes.h"

#if (defined __x86_64__ || defined __i386__) && !defined MORAY_SECRETS_IN_C

// Reverses the bytes of each block. `len` is a positive multiple of 16, and `out` is `in` or clear
// of it. It is in asm/helpers/reverse.asm.
void moray_reverse_blocks(uint8_t *out, const uint8_t *in, size_t len);

#else

static inline void moray_reverse_blocks(uint8_t *out, const uint8_t *in, size_t len) {
    for (size_t at = 0; at < len; at += BLOCK) {
        const uint64_t front = load_le64(in + at);
        const uint64_t back = load_le64(in + at + 8);
        store_be64(out + at, back);
        store_be64(out + at + 8, front);
    }
}

#endif

#endif
