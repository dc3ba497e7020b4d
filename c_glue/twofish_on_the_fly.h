// The on-the-fly kernel for SSSE3, and the assembly that it is made of.
#ifndef MORAY_TWOFISH_ON_THE_FLY_H
#define MORAY_TWOFISH_ON_THE_FLY_H

#include "registry/rows.h"

DECLARE_SERIAL_MODES(moray_twofish_ssse3_on_the_fly);

moray_expand_fn moray_twofish_ssse3_ct_expand;
DECLARE_SERIAL_MODES(moray_twofish_ssse3_ct_zero);

#endif
