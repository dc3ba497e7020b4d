// An image's header, and what it says once it has been checked.
#ifndef LUKS1_HEADER_H
#define LUKS1_HEADER_H

#include <openssl/evp.h>

#include "../support/input.h"
#include "sectors.h"

enum { SLOTS = 8, STRIPES = 4000, SALT = 32, NAME = 32 };

// As on the disk: numbers are big-endian, and offsets count sectors.
struct slot {
    uint32_t state, iterations;
    uint8_t salt[SALT];
    uint32_t offset, stripes;
};

struct header {
    char magic[6];
    uint16_t version;
    char cipher[NAME], mode[NAME], hash[NAME];
    uint32_t payload_offset, key_size;
    uint8_t digest[20], digest_salt[SALT];
    uint32_t digest_iterations;
    char uuid[40];
    struct slot slots[SLOTS];
};

struct volume {
    struct input image;
    struct header header;
    struct scheme scheme;
    EVP_MD *hash;
    size_t slot_size;  // this and the next two are in bytes, and whole sectors
    uint64_t data_start, data_size;
};

// Ends the program unless the scheme and hash are supported, and the header, every key slot and the
// data lie inside the image, with the data last. The rest of a slot is checked when it is tried.
struct volume open_volume(const char *path);
void close_volume(const struct volume *volume);

#endif
