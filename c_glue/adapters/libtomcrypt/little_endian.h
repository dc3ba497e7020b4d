// CTR with a little-endian counter, which is LibTomCrypt's default.
#ifndef MORAY_ADAPTERS_LIBTOMCRYPT_LITTLE_ENDIAN_H
#define MORAY_ADAPTERS_LIBTOMCRYPT_LITTLE_ENDIAN_H

#include "key/raw.h"

// For whole blocks, over which the counter's low word does not wrap. It leaves the counter as it
// was.
moray_mode_fn moray_tomcrypt_little_endian_ctr;

#endif
