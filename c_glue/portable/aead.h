// The AEAD kernel in C, for any CPU.
#ifndef MORAY_PORTABLE_AEAD_H
#define MORAY_PORTABLE_AEAD_H

#include "registry/aead.h"

moray_ghash_fn moray_ghash_portable;
moray_ocb_fn moray_ocb_portable_summing_input, moray_ocb_portable_summing_output;

#endif
