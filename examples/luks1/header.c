#include "header.h"

#include <arpa/inet.h>
#include <err.h>
#include <string.h>

// Anyone may have written the name, so a byte that a terminal could act on is shown as \xNN.
static _Noreturn void refuse_name(const struct volume *v, const char *what, const char name[NAME]) {
    char shown[4 * NAME + 1] = "";
    for (size_t at = 0, len = 0; at < NAME && name[at] != '\0'; at++) {
        const unsigned char byte = (unsigned char)name[at];
        const bool plain = byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"';
        len += (size_t)snprintf(shown + len, sizeof shown - len, plain ? "%c" : "\\x%02x", byte);
    }
    errx(1, "%s: unsupported %s \"%s\"", v->image.path, what, shown);
}

static bool ends(const char name[NAME]) { return memchr(name, '\0', NAME) != NULL; }

// PBKDF2 needs a hash of one fixed length.
static bool choose_hash(struct volume *v, const char *name) {
    v->hash = EVP_MD_fetch(NULL, name, NULL);
    return v->hash && EVP_MD_get_size(v->hash) > 0 &&
           !(EVP_MD_get_flags(v->hash) & EVP_MD_FLAG_XOF);
}

static void choose_algorithms(struct volume *v) {
    const struct header *h = &v->header;
    if (!ends(h->cipher) || !choose_cipher(&v->scheme, h->cipher)) {
        refuse_name(v, "cipher", h->cipher);
    }
    if (!ends(h->mode) || !choose_mode(&v->scheme, h->mode)) {
        refuse_name(v, "mode", h->mode);
    }
    if (!ends(h->hash) || !choose_hash(v, h->hash)) {
        refuse_name(v, "hash", h->hash);
    }
    if (!choose_key_size(&v->scheme, ntohl(h->key_size))) {
        errx(1, "%s: damaged header: a key of %u bytes", v->image.path, ntohl(h->key_size));
    }
    if (h->digest_iterations == 0) {
        errx(1, "%s: damaged header: the key's digest has 0 iterations", v->image.path);
    }
}

// Nothing verifies the data, so from a wrong offset it would decrypt to noise without an error.
static void find_data(struct volume *v) {
    const char *path = v->image.path;
    const uint32_t sector = ntohl(v->header.payload_offset);
    v->slot_size = (STRIPES * v->scheme.key_size + SECTOR - 1) / SECTOR * SECTOR;
    v->data_start = (uint64_t)sector * SECTOR;
    if (sector == 0) {
        errx(1, "%s is a detached header, with no data", path);
    }
    if (v->data_start < sizeof v->header) {
        errx(1, "%s: damaged header: the data starts at sector %u, inside the header", path,
             sector);
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        if (v->data_start < (uint64_t)ntohl(v->header.slots[slot].offset) * SECTOR + v->slot_size) {
            errx(1, "%s: damaged header: the data starts at sector %u, before key slot %d ends",
                 path, sector, slot);
        }
    }
    const uint64_t size = input_size(v->image);
    if (size < v->data_start) {
        errx(1, "%s is truncated, or only a header: it ends before its data, at sector %u", path,
             sector);
    }
    if (size % SECTOR != 0) {
        errx(1, "%s is truncated: it ends inside a sector", path);
    }
    v->data_size = size - v->data_start;
}

struct volume open_volume(const char *path) {
    struct volume v = {.image = open_input(path)};
    const size_t got = read_up_to(v.image, &v.header, sizeof v.header);
    if (memcmp(v.header.magic, "LUKS\xba\xbe", sizeof v.header.magic) != 0) {
        errx(1, "%s is not a LUKS image", path);
    }
    if (got < sizeof v.header) {
        errx(1, "%s is truncated: it ends inside its header", path);
    }
    if (ntohs(v.header.version) != 1) {
        errx(1, "%s is LUKS%d, not LUKS1", path, ntohs(v.header.version));
    }
    choose_algorithms(&v);
    find_data(&v);
    return v;
}

void close_volume(const struct volume *volume) {
    EVP_MD_free(volume->hash);
    close_input(volume->image);
}
