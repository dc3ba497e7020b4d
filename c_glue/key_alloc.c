// The only file that allocates. An embedder who uses moray_key_init can leave it out.
#include <stdlib.h>

#include "key.h"

moray_status moray_key_new(moray_key **key, moray_cipher cipher, const uint8_t *bytes, size_t len,
                           unsigned flags) {
    const moray_status status =
        key ? moray_check_key_arguments(cipher, bytes, len, flags) : MORAY_ERROR_NULL_POINTER;
    if (status != MORAY_OK) {
        return status;
    }
    moray_key *made = malloc(moray_key_size(cipher, flags));
    if (!made) {
        return MORAY_ERROR_OUT_OF_MEMORY;
    }
    moray_key_set(made, moray_ladder_for_key(cipher, flags), bytes, len);
    *key = made;
    return MORAY_OK;
}

void moray_key_free(moray_key *key) {
    moray_key_wipe(key);
    free(key);
}
