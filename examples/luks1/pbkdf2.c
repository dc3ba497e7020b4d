#define _DEFAULT_SOURCE

#include "pbkdf2.h"

#include <arpa/inet.h>
#include <err.h>
#include <openssl/core_names.h>
#include <string.h>

#include "progress.h"

enum { ITERATIONS_PER_ADVANCE = 4096 };

static void check_hmac(int succeeded) {
    if (!succeeded) {
        errx(1, "libcrypto cannot compute HMAC with the volume's hash");
    }
}

static EVP_MAC_CTX *new_hmac(const EVP_MD *hash, const uint8_t *key, size_t len) {
    const OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char *)EVP_MD_get0_name(hash), 0),
        OSSL_PARAM_construct_end()};
    EVP_MAC *algorithm = EVP_MAC_fetch(NULL, "HMAC", NULL);
    EVP_MAC_CTX *hmac = algorithm ? EVP_MAC_CTX_new(algorithm) : NULL;
    EVP_MAC_free(algorithm);
    check_hmac(hmac && EVP_MAC_init(hmac, key, len, parameters));
    return hmac;
}

// Ends a message with `bytes`, and starts the next under the same key.
static void finish_hmac(EVP_MAC_CTX *hmac, const void *bytes, size_t len,
                        uint8_t tag[EVP_MAX_MD_SIZE]) {
    size_t tag_len = 0;
    check_hmac(EVP_MAC_update(hmac, bytes, len) &&
               EVP_MAC_final(hmac, tag, &tag_len, EVP_MAX_MD_SIZE) &&
               EVP_MAC_init(hmac, NULL, 0, NULL));
}

void pbkdf2(const char *task, const EVP_MD *hash, const uint8_t *secret, size_t secret_len,
            const uint8_t *salt, size_t salt_len, uint32_t iterations, uint8_t *out, size_t len) {
    const size_t piece = (size_t)EVP_MD_get_size(hash);
    struct progress progress =
        start_progress(task, (uint64_t)iterations * ((len + piece - 1) / piece));
    EVP_MAC_CTX *hmac = new_hmac(hash, secret, secret_len);
    uint8_t tag[EVP_MAX_MD_SIZE];
    for (size_t at = 0; at < len; at += piece) {
        const size_t count = len - at < piece ? len - at : piece;
        const uint32_t piece_number = htonl((uint32_t)(at / piece + 1));
        check_hmac(EVP_MAC_update(hmac, salt, salt_len));
        finish_hmac(hmac, &piece_number, sizeof piece_number, tag);
        memcpy(out + at, tag, count);
        for (uint32_t done = 1; done < iterations; done++) {
            finish_hmac(hmac, tag, piece, tag);
            for (size_t i = 0; i < count; i++) {
                out[at + i] ^= tag[i];
            }
            if (done % ITERATIONS_PER_ADVANCE == 0) {
                advance(&progress, ITERATIONS_PER_ADVANCE);
            }
        }
    }
    explicit_bzero(tag, sizeof tag);
    EVP_MAC_CTX_free(hmac);
}
