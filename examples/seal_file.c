// Encrypts a file of any size with Serpent in EAX, in chunks that are each verified before use.
//
// A sealed file is 16 random bytes, and then each chunk's ciphertext and tag. Every chunk but the
// last is full. A chunk's nonce is those random bytes and its number, so it cannot be moved or
// taken from another file. The last one is short, if need be empty, so the file cannot be cut off.
#define _DEFAULT_SOURCE

#include <endian.h>
#include <err.h>
#include <moray.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/check.h"
#include "support/input.h"
#include "support/output.h"
#include "support/process.h"

static const char usage[] =
    "usage: seal-file seal|open KEY_FILE INPUT OUTPUT\n"
    "KEY_FILE holds 32 random bytes, not a password: head -c 32 /dev/urandom > KEY_FILE\n"
    "OUTPUT must not exist yet. It appears only when it is whole and, for open, verified.\n";

enum { KEY = 32, TAG = 16, CHUNK = 65536 };

struct nonce {
    uint8_t file_id[16];
    uint64_t chunk_number;  // little-endian
};

static void seal(const moray_key *key, struct input in, const struct output *out) {
    struct nonce nonce;
    if (getentropy(nonce.file_id, sizeof nonce.file_id) != 0) {
        err(1, "no random bytes");
    }
    write_output(out, nonce.file_id, sizeof nonce.file_id);
    uint8_t chunk[CHUNK + TAG];
    size_t len = CHUNK;
    for (uint64_t number = 0; len == CHUNK; number++) {
        len = read_up_to(in, chunk, CHUNK);
        nonce.chunk_number = htole64(number);
        check(moray_eax_encrypt(key, (const uint8_t *)&nonce, sizeof nonce, NULL, 0, chunk + len,
                                TAG, chunk, chunk, len));
        write_output(out, chunk, len + TAG);
    }
}

static void unseal(const moray_key *key, struct input in, const struct output *out) {
    struct nonce nonce;
    read_up_to(in, nonce.file_id, sizeof nonce.file_id);  // if it is short, no tag follows
    uint8_t chunk[CHUNK + TAG];
    size_t len = CHUNK;
    for (uint64_t number = 0; len == CHUNK; number++) {
        const size_t got = read_up_to(in, chunk, sizeof chunk);
        if (got < TAG) {
            errx(1, "%s is cut short, or is not a sealed file", in.path);
        }
        len = got - TAG;
        nonce.chunk_number = htole64(number);
        const moray_status status = moray_eax_decrypt(key, (const uint8_t *)&nonce, sizeof nonce,
                                                      NULL, 0, chunk + len, TAG, chunk, chunk, len);
        if (status == MORAY_ERROR_WRONG_TAG) {
            errx(1, "%s has been changed, or was not sealed with this key", in.path);
        }
        check(status);
        write_output(out, chunk, len);
    }
}

static moray_key *read_key(const char *path) {
    uint8_t bytes[KEY + 1];
    const struct input in = open_input(path);
    if (read_up_to(in, bytes, sizeof bytes) != KEY) {
        errx(1, "%s does not hold exactly %d bytes", path, KEY);
    }
    close_input(in);
    moray_key *key = NULL;
    check(moray_key_new(&key, MORAY_SERPENT, bytes, KEY, 0));
    explicit_bzero(bytes, sizeof bytes);
    return key;
}

int main(int argc, char **argv) {
    const bool sealing = argc == 5 && strcmp(argv[1], "seal") == 0;
    if (!sealing && (argc != 5 || strcmp(argv[1], "open") != 0)) {
        (void)fputs(usage, stderr);
        return 2;
    }
    protect_process();
    moray_key *key = read_key(argv[2]);
    const struct input in = open_input(argv[3]);
    struct output out;
    start_output(&out, argv[4]);
    (sealing ? seal : unseal)(key, in, &out);
    finish_output(&out);
    close_input(in);
    moray_key_free(key);
    return 0;
}
