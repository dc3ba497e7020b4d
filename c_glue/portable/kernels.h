// The kernels in C, for any CPU. They take the plain schedules, a block at a time.
#ifndef MORAY_PORTABLE_KERNELS_H
#define MORAY_PORTABLE_KERNELS_H

#include "registry.h"

moray_blocks_fn moray_twofish_portable_encrypt, moray_twofish_portable_decrypt;
moray_blocks_fn moray_serpent_portable_encrypt, moray_serpent_portable_decrypt;

#endif
