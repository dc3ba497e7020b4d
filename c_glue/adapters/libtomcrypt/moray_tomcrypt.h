/* Moray's ciphers for LibTomCrypt. Link with -lmoray-tomcrypt -ltomcrypt.
 * SPDX-License-Identifier: MIT */
#ifndef MORAY_TOMCRYPT_H
#define MORAY_TOMCRYPT_H

#include <tomcrypt.h>

#include "moray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* They have LibTomCrypt's names and IDs: "twofish" is 7 and "serpent" 25. A symmetric_key that one
 * has set is for that descriptor's functions only, not for twofish_ecb_encrypt and its kin. */
MORAY_API extern const struct ltc_cipher_descriptor moray_twofish_desc, moray_serpent_desc;

/* Those are constant-time, unless the environment has MORAY_VARIABLE_TIME=1. This insists. */
MORAY_API extern const struct ltc_cipher_descriptor moray_twofish_ct_desc;

/* As register_cipher, which would silently keep a cipher that has the same ID. This unregisters it
 * first, so no key of that cipher may be in use, on any thread. Returns the index, or -1 if the
 * table is full. */
MORAY_API int moray_register_cipher(const struct ltc_cipher_descriptor *cipher);

#ifdef __cplusplus
}
#endif

#endif
