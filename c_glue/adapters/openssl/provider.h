// The provider as a whole: its entry point, its settings, and its way to OpenSSL's error queue.
#ifndef MORAY_OPENSSL_PROVIDER_H
#define MORAY_OPENSSL_PROVIDER_H

#include <openssl/core_dispatch.h>

// A line of the provider's section in openssl.cnf, and a parameter of each cipher context. Both
// insist on constant time, against MORAY_VARIABLE_TIME=1 in the environment.
#define PARAM_CONSTANT_TIME "constant-time"

struct provider {
    const OSSL_CORE_HANDLE *core;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_vset_error_fn *set_error;
    unsigned key_flags;
};

OSSL_provider_init_fn moray_provider_init;

extern const OSSL_ALGORITHM provided_ciphers[];

// Queues an error with a PROV_R_ reason, as OpenSSL's own ciphers do, and returns 0.
__attribute__((format(printf, 3, 4))) int refuse(const struct provider *provider, int reason,
                                                 const char *format, ...);

#endif
