// The kernels in C, for any CPU.
#ifndef MORAY_PORTABLE_KERNELS_H
#define MORAY_PORTABLE_KERNELS_H

#include "base/secrets.h"
#include "registry/registry.h"

// Defines an ECB entry point around crypt(schedule, direction, out, in, blocks, variant), which is
// inlined and takes at most `depth` bytes of stack.
#define ECB_ENTRY_POINT(name, direction, depth, crypt, variant)                                   \
    static NEVER_INLINE void name##_blocks(const void *schedule, uint8_t *out, const uint8_t *in, \
                                           size_t blocks) {                                       \
        crypt(schedule, direction, out, in, blocks, variant);                                     \
    }                                                                                             \
    void name(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks) {             \
        name##_blocks(schedule, out, in, blocks);                                                 \
        erase_traces(depth);                                                                      \
    }

moray_blocks_fn moray_serpent_portable_encrypt, moray_serpent_portable_decrypt;
moray_blocks_fn moray_serpent_portable_x8_encrypt, moray_serpent_portable_x8_decrypt;
moray_blocks_fn moray_twofish_portable_sliced_encrypt, moray_twofish_portable_sliced_decrypt;
moray_blocks_fn moray_twofish_portable_narrow_encrypt, moray_twofish_portable_narrow_decrypt;
moray_blocks_fn moray_twofish_portable_walk_encrypt, moray_twofish_portable_walk_decrypt;
moray_blocks_fn moray_twofish_portable_walk_on_the_fly_encrypt,
    moray_twofish_portable_walk_on_the_fly_decrypt;
moray_blocks_fn moray_twofish_portable_x2_encrypt, moray_twofish_portable_x2_decrypt;
moray_blocks_fn moray_twofish_portable_full_encrypt, moray_twofish_portable_full_decrypt;
moray_blocks_fn moray_twofish_portable_partial_encrypt, moray_twofish_portable_partial_decrypt;
moray_blocks_fn moray_twofish_portable_minimal_encrypt, moray_twofish_portable_minimal_decrypt;
moray_blocks_fn moray_twofish_portable_zero_encrypt, moray_twofish_portable_zero_decrypt;
moray_blocks_fn moray_twofish_portable_on_the_fly_encrypt,
    moray_twofish_portable_on_the_fly_decrypt;
moray_dual_fn moray_twofish_portable_encrypt_and_mac, moray_twofish_portable_decrypt_and_mac;

#endif
