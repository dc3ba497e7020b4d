// The kernels in C, for any CPU. They take the plain schedules.
#ifndef MORAY_PORTABLE_KERNELS_H
#define MORAY_PORTABLE_KERNELS_H

#include "base/secrets.h"
#include "registry/rows.h"

// Defines the ECB entry points `prefix`_encrypt and _decrypt around
// crypt(schedule, direction, out, in, blocks, ...), which takes at most `depth` bytes of stack.
#define DEFINE_ENTRY_POINTS(prefix, depth, crypt, ...)                             \
    DEFINE_ENTRY_POINT(prefix##_encrypt, MORAY_ENCRYPT, depth, crypt, __VA_ARGS__) \
    DEFINE_ENTRY_POINT(prefix##_decrypt, MORAY_DECRYPT, depth, crypt, __VA_ARGS__)

#define DEFINE_ENTRY_POINT(name, direction, depth, crypt, ...)                                    \
    static NEVER_INLINE void name##_blocks(const void *schedule, uint8_t *out, const uint8_t *in, \
                                           size_t blocks) {                                       \
        crypt(schedule, direction, out, in, blocks, __VA_ARGS__);                                 \
    }                                                                                             \
    void name(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {             \
        name##_blocks(schedule, out, in, blocks);                                                 \
        erase_traces(depth);                                                                      \
    }

DECLARE_ECB(moray_serpent_portable);
DECLARE_ECB(moray_serpent_portable_x8);
DECLARE_ECB(moray_twofish_portable_x2);
DECLARE_ECB(moray_twofish_portable_full);
DECLARE_ECB(moray_twofish_portable_partial);
DECLARE_ECB(moray_twofish_portable_minimal);
DECLARE_ECB(moray_twofish_portable_zero);
DECLARE_ECB(moray_twofish_portable_on_the_fly);
DECLARE_ECB(moray_twofish_portable_sliced_ct);
DECLARE_ECB(moray_twofish_portable_narrow_ct);
DECLARE_ECB(moray_twofish_portable_ct);
DECLARE_ECB(moray_twofish_portable_ct_on_the_fly);
DECLARE_DUAL(moray_twofish_portable);

#endif
