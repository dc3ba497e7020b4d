// Prints the digest of a file, by the hash in serpent_hash.h.
#include "serpent_hash.h"

#include <err.h>
#include <stdio.h>

#include "support/check.h"
#include "support/input.h"

static const char usage[] =
    "usage: serpent-hash FILE\n"
    "This shows the Serpent proposal's hash. Its 128 bits are too short for real use.\n";

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        (void)fputs(usage, stderr);
        return 2;
    }
    const struct input in = open_input(argv[1]);
    uint8_t digest[HASH_DIGEST] = {0};
    uint8_t chunk[1024 * HASH_PIECE];
    uint64_t total = 0;
    size_t len = 0;
    do {
        len = read_up_to(in, chunk, sizeof chunk);
        check(hash_pieces(digest, chunk, len - len % HASH_PIECE, 0));
        total += len;
    } while (len == sizeof chunk);
    close_input(in);
    check(hash_finish(digest, chunk + (len - len % HASH_PIECE), total, 0));

    for (size_t n = 0; n < HASH_DIGEST; n++) {
        printf("%02x", digest[n]);
    }
    if (puts("") == EOF || fflush(stdout) != 0) {
        err(1, "standard output");
    }
    return 0;
}
