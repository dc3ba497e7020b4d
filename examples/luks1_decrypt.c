// Unlocks a Twofish or Serpent LUKS1 image with a key file, and writes out its plaintext.
// Moray does the ciphers, in luks1/sectors.c, and OpenSSL's libcrypto the hashing.
#define _DEFAULT_SOURCE

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "luks1/key_slots.h"
#include "luks1/progress.h"
#include "support/check.h"
#include "support/output.h"
#include "support/process.h"

// Far more than the two seconds' worth that cryptsetup gives a key slot.
enum { DEFAULT_MAX_ITERATIONS = 100000000, MAX_KEY_FILE = 8 << 20 };

static _Noreturn void exit_with_usage(void) {
    (void)fprintf(
        stderr,
        "usage: luks1-decrypt [--max-iterations N] IMAGE KEY_FILE OUTPUT\n"
        "IMAGE is LUKS1 with twofish or serpent, in xts-plain64, cbc-plain64 or cbc-essiv:sha256.\n"
        "Every byte of KEY_FILE counts, as for cryptsetup; it may hold up to 8 MiB.\n"
        "OUTPUT must not exist yet. It appears only when it is whole.\n"
        "No hash is repeated more than N times, or by default %d, whatever IMAGE asks for.\n",
        DEFAULT_MAX_ITERATIONS);
    exit(2);
}

// Leaves optind at the first of the other arguments.
static uint32_t max_iterations_from(int argc, char **argv) {
    static const struct option options[] = {{"max-iterations", required_argument, NULL, 'i'}, {0}};
    long long limit = DEFAULT_MAX_ITERATIONS;
    for (int option = 0; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
        if (option != 'i') {
            exit_with_usage();
        }
        char *end = NULL;
        limit = strtoll(optarg, &end, 10);
        if (*end != '\0' || limit < 1 || limit > UINT32_MAX) {
            errx(2, "--max-iterations takes a number from 1 to %u", UINT32_MAX);
        }
    }
    return (uint32_t)limit;
}

static struct sector_keys unlock_with_file(const struct volume *volume, const char *path,
                                           uint32_t max_iterations) {
    static uint8_t secret[MAX_KEY_FILE + 1];
    const struct input in = open_input(path);
    const size_t len = read_up_to(in, secret, sizeof secret);
    close_input(in);
    if (len > MAX_KEY_FILE) {
        errx(1, "%s is larger than 8 MiB", path);
    }
    struct sector_keys keys;
    const bool opened = unlock(volume, secret, len, max_iterations, &keys);
    explicit_bzero(secret, len);
    if (!opened) {
        errx(1,
             "%s opens no key slot of %s. Every byte counts, even a final newline or a byte-order "
             "mark",
             path, volume->image.path);
    }
    return keys;
}

static void write_plaintext(const struct volume *volume, const struct sector_keys *keys,
                            const struct output *out) {
    static uint8_t data[512 * SECTOR];
    struct progress progress = start_progress("decrypting", volume->data_size);
    for (uint64_t at = 0; at < volume->data_size; at += sizeof data) {
        const uint64_t left = volume->data_size - at;
        const size_t len = left < sizeof data ? (size_t)left : sizeof data;
        read_at(volume->image, volume->data_start + at, data, len);
        decrypt_sectors(keys, at / SECTOR, data, len);
        write_output(out, data, len);
        advance(&progress, len);
    }
}

int main(int argc, char **argv) {
    const uint32_t max_iterations = max_iterations_from(argc, argv);
    if (argc - optind != 3) {
        exit_with_usage();
    }
    protect_process();
    const struct volume volume = open_volume(argv[optind]);
    struct output out;
    start_output(&out, argv[optind + 2]);
    struct sector_keys keys = unlock_with_file(&volume, argv[optind + 1], max_iterations);
    write_plaintext(&volume, &keys, &out);
    finish_output(&out);
    free_sector_keys(&keys);
    close_volume(&volume);
    return 0;
}
