// PBKDF2 (RFC 8018) over libcrypto's HMAC, because libcrypto's own cannot report its progress.
#ifndef LUKS1_PBKDF2_H
#define LUKS1_PBKDF2_H

#include <openssl/evp.h>
#include <stdint.h>

// `task` names the work in those reports. `iterations` is positive.
void pbkdf2(const char *task, const EVP_MD *hash, const uint8_t *secret, size_t secret_len,
            const uint8_t *salt, size_t salt_len, uint32_t iterations, uint8_t *out, size_t len);

#endif
