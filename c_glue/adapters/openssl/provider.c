#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <stdlib.h>
#include <string.h>

#include "moray.h"

// Through the core's functions, as the program may hold another copy of libcrypto than ours.
int refuse(const struct provider *provider, int reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    provider->new_error(provider->core);
    provider->set_error(provider->core, (uint32_t)ERR_PACK(ERR_LIB_PROV, 0, (unsigned)reason),
                        format, arguments);
    va_end(arguments);
    return 0;
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM known[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
                                       OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
                                       OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
                                       OSSL_PARAM_END};
    (void)provider;
    return known;
}

static int tell(OSSL_PARAM params[], const char *name, const char *value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return !param || OSSL_PARAM_set_utf8_ptr(param, value);
}

static int get_params(void *provider, OSSL_PARAM params[]) {
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    (void)provider;
    return tell(params, OSSL_PROV_PARAM_NAME, "Moray: Twofish and Serpent") &&
           tell(params, OSSL_PROV_PARAM_BUILDINFO, "for OpenSSL " OPENSSL_VERSION_STR) &&
           (!status || OSSL_PARAM_set_int(status, 1));
}

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_cache) {
    (void)provider;
    *no_cache = 0;
    return operation == OSSL_OP_CIPHER ? provided_ciphers : NULL;
}

static const OSSL_DISPATCH *find(const OSSL_DISPATCH *functions, int id) {
    while (functions->function_id != id && functions->function_id != 0) {
        functions++;
    }
    return functions;
}

int moray_provider_init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *in,
                        const OSSL_DISPATCH **out, void **made) {
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, (void (*)(void))gettable_params},
        {OSSL_FUNC_PROVIDER_GET_PARAMS, (void (*)(void))get_params},
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query_operation},
        {OSSL_FUNC_PROVIDER_TEARDOWN, (void (*)(void))free},
        {0, NULL}};
    char *setting = NULL;
    OSSL_PARAM configuration[] = {OSSL_PARAM_utf8_ptr(PARAM_CONSTANT_TIME, &setting, 0),
                                  OSSL_PARAM_END};
    if (!OSSL_FUNC_core_get_params(find(in, OSSL_FUNC_CORE_GET_PARAMS))(core, configuration)) {
        return 0;
    }
    // Any value but "0" insists, so that a misspelling errs on the safe side.
    const int insists = setting && *setting && strcmp(setting, "0") != 0;
    struct provider *provider = malloc(sizeof *provider);
    if (!provider) {
        return 0;
    }
    *provider = (struct provider){
        .core = core,
        .new_error = OSSL_FUNC_core_new_error(find(in, OSSL_FUNC_CORE_NEW_ERROR)),
        .set_error = OSSL_FUNC_core_vset_error(find(in, OSSL_FUNC_CORE_VSET_ERROR)),
        .key_flags = insists ? MORAY_CONSTANT_TIME : 0};
    *made = provider;
    *out = functions;
    return 1;
}
