#define _DEFAULT_SOURCE

#include "sectors.h"

#include <openssl/evp.h>
#include <string.h>

#include "../support/check.h"

bool choose_cipher(struct scheme *scheme, const char *name) {
    scheme->cipher = strcmp(name, "twofish") == 0 ? MORAY_TWOFISH : MORAY_SERPENT;
    return scheme->cipher == MORAY_TWOFISH || strcmp(name, "serpent") == 0;
}

bool choose_mode(struct scheme *scheme, const char *name) {
    static const char *const names[] = {
        [XTS_PLAIN64] = "xts-plain64",
        [CBC_PLAIN64] = "cbc-plain64",
        [CBC_ESSIV_SHA256] = "cbc-essiv:sha256",
    };
    for (size_t mode = 0; mode < sizeof names / sizeof *names; mode++) {
        if (strcmp(name, names[mode]) == 0) {
            scheme->mode = (enum sector_mode)mode;
            return true;
        }
    }
    return false;
}

bool choose_key_size(struct scheme *scheme, size_t size) {
    scheme->key_size = size;
    return size >= 16 && size % 8 == 0 &&
           size <= (scheme->mode == XTS_PLAIN64 ? MAX_KEY : MAX_KEY / 2);
}

struct sector_keys new_sector_keys(const struct scheme *scheme, const uint8_t *bytes) {
    struct sector_keys keys = {.mode = scheme->mode};
    const size_t len = keys.mode == XTS_PLAIN64 ? scheme->key_size / 2 : scheme->key_size;
    check(moray_key_new(&keys.key, scheme->cipher, bytes, len, 0));
    if (keys.mode == XTS_PLAIN64) {
        check(moray_key_new(&keys.iv_key, scheme->cipher, bytes + len, len, 0));
    } else if (keys.mode == CBC_ESSIV_SHA256) {
        uint8_t digest[32];
        if (!EVP_Digest(bytes, len, digest, NULL, EVP_sha256(), NULL)) {
            errx(1, "libcrypto cannot compute SHA-256");
        }
        check(moray_key_new(&keys.iv_key, scheme->cipher, digest, sizeof digest, 0));
        explicit_bzero(digest, sizeof digest);
    }
    return keys;
}

void free_sector_keys(struct sector_keys *keys) {
    moray_key_free(keys->key);
    moray_key_free(keys->iv_key);
}

void decrypt_sectors(const struct sector_keys *keys, uint64_t sector, uint8_t *data, size_t len) {
    if (keys->mode == XTS_PLAIN64) {
        check(
            moray_xts_decrypt_sectors(keys->key, keys->iv_key, sector, 1, SECTOR, data, data, len));
        return;
    }
    for (size_t at = 0; at < len; at += SECTOR, sector++) {
        uint8_t iv[16] = {0};
        for (unsigned byte = 0; byte < sizeof sector; byte++) {
            iv[byte] = (uint8_t)(sector >> 8 * byte);
        }
        if (keys->mode == CBC_ESSIV_SHA256) {
            check(moray_ecb_encrypt(keys->iv_key, iv, iv, sizeof iv));
        }
        check(moray_cbc_decrypt(keys->key, iv, data + at, data + at, SECTOR));
    }
}
