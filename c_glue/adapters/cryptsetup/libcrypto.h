// The provider inside the preload, on the program's own copy of libcrypto.
#ifndef MORAY_ADAPTERS_CRYPTSETUP_LIBCRYPTO_H
#define MORAY_ADAPTERS_CRYPTSETUP_LIBCRYPTO_H

#include <openssl/types.h>

// A library context that holds the provider alone, in the copy that has the address `libcrypto`.
// Only the first copy that is named gets one. NULL for any other, or if memory runs out.
OSSL_LIB_CTX *moray_context_in(const void *libcrypto);

#endif
