// LibTomCrypt's CTR, whose counter has either byte order and any width.
#ifndef MORAY_ADAPTERS_LIBTOMCRYPT_CTR_H
#define MORAY_ADAPTERS_LIBTOMCRYPT_CTR_H

#include <tomcrypt.h>

#include "moray_raw.h"

#define BLOCK ((size_t)MORAY_BLOCK_SIZE)

// What accel_ctr_encrypt does. `last` is the counter that was last used, before the call and after
// it.
void moray_tomcrypt_ctr(const moray_raw *raw, const uint8_t *in, uint8_t *out, size_t blocks,
                        uint8_t last[16], int mode, const symmetric_key *key);

#endif
