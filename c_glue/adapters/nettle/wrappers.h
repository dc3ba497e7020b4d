// XTS for a program that hands Nettle's modes a wrapper of its own round our block function, as
// QEMU does. A wrapper may do more than call us, so it must be called; but it can be given many
// blocks at a time, where Nettle's XTS gives it one.
#ifndef MORAY_ADAPTERS_NETTLE_WRAPPERS_H
#define MORAY_ADAPTERS_NETTLE_WRAPPERS_H

#include <nettle/nettle-types.h>
#include <stdbool.h>

#include "moray_raw.h"

#define BLOCK ((size_t)MORAY_BLOCK_SIZE)

// Our block functions call this when their length is 0.
void moray_nettle_note_empty_call(void);

// Does XTS through `f`, and the tweak through `encf`. Returns false, with nothing written, unless
// the message is several whole blocks and `f` passes its length on to a block function of ours.
bool moray_nettle_wrapped_xts(const void *ctx, const void *twk_ctx, nettle_cipher_func *f,
                              nettle_cipher_func *encf, const uint8_t *tweak, size_t length,
                              uint8_t *dst, const uint8_t *src);

#endif
