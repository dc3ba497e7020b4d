// Unlocks a Twofish or Serpent LUKS1 image with a key file, and writes out its plaintext.
// Moray does the ciphers, and OpenSSL's libcrypto the hashing.
#define _DEFAULT_SOURCE

#include <arpa/inet.h>
#include <err.h>
#include <limits.h>
#include <moray.h>
#include <openssl/evp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: luks1-decrypt IMAGE KEY_FILE OUTPUT\n"
    "IMAGE is LUKS1 with twofish or serpent, in xts-plain64, cbc-plain64 or cbc-essiv:sha256.\n"
    "Every byte of KEY_FILE counts, as for cryptsetup; it may hold up to 8 MiB.\n"
    "OUTPUT must not exist yet.\n";

enum {
    SECTOR = 512,
    SLOTS = 8,
    ACTIVE = 0xac71f3,
    STRIPES = 4000,
    MAX_KEY = 64,
    MAX_KEY_FILE = 8 << 20
};

// As on the disk: numbers are big-endian, and offsets count sectors.
struct slot {
    uint32_t state, iterations;
    uint8_t salt[32];
    uint32_t offset, stripes;
};

struct header {
    char magic[6];
    uint16_t version;
    char cipher[32], mode[32], hash[32];
    uint32_t payload_offset, key_size;
    uint8_t digest[20], digest_salt[32];
    uint32_t digest_iterations;
    char uuid[40];
    struct slot slots[SLOTS];
};

struct volume {
    const char *path;
    FILE *file;
    struct header header;
    const EVP_MD *hash;
    size_t key_size;
    bool xts, essiv;
    moray_cipher cipher;
    moray_key *key, *iv_key;  // the second is XTS's tweak key, or ESSIV's
};

static const char *unfinished_output;

static void remove_unfinished_output(void) {
    if (unfinished_output && remove(unfinished_output) != 0) {
        warn("%s is incomplete", unfinished_output);
    }
}

static void check(moray_status status) {
    if (status != MORAY_OK) {
        errx(1, "%s", moray_status_message(status));
    }
}

static void check_hash(int succeeded) {
    if (!succeeded) {
        errx(1, "libcrypto cannot compute the volume's hash");
    }
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        err(1, "%s", path);
    }
    return file;
}

static size_t read_up_to(FILE *file, const char *path, void *data, size_t len) {
    const size_t got = fread(data, 1, len, file);
    if (ferror(file)) {
        err(1, "%s", path);
    }
    return got;
}

static size_t read_sectors(struct volume *v, uint64_t sector, void *data, size_t len) {
    if (fseeko(v->file, (off_t)(sector * SECTOR), SEEK_SET) != 0) {
        err(1, "%s", v->path);
    }
    return read_up_to(v->file, v->path, data, len);
}

static void read_header(struct volume *v) {
    struct header *h = &v->header;
    if (read_sectors(v, 0, h, sizeof *h) < sizeof *h || memcmp(h->magic, "LUKS\xba\xbe", 6) != 0) {
        errx(1, "%s is not a LUKS image", v->path);
    }
    if (ntohs(h->version) != 1) {
        errx(1, "%s is LUKS%d, not LUKS1", v->path, ntohs(h->version));
    }
    h->cipher[31] = h->mode[31] = h->hash[31] = '\0';
    v->cipher = strcmp(h->cipher, "twofish") == 0 ? MORAY_TWOFISH : MORAY_SERPENT;
    v->xts = strcmp(h->mode, "xts-plain64") == 0;
    v->essiv = strcmp(h->mode, "cbc-essiv:sha256") == 0;
    v->hash = EVP_get_digestbyname(h->hash);
    v->key_size = ntohl(h->key_size);
    if (v->cipher == MORAY_SERPENT && strcmp(h->cipher, "serpent") != 0) {
        errx(1, "%s: the cipher is %s, not twofish or serpent", v->path, h->cipher);
    }
    if (!v->xts && !v->essiv && strcmp(h->mode, "cbc-plain64") != 0) {
        errx(1, "%s: unsupported mode %s", v->path, h->mode);
    }
    if (!v->hash || EVP_MD_size(v->hash) <= 0) {
        errx(1, "%s: unsupported hash %s", v->path, h->hash);
    }
    if (v->key_size < 16 || v->key_size % 8 != 0 ||
        v->key_size > (v->xts ? MAX_KEY : MAX_KEY / 2)) {
        errx(1, "%s: damaged header: a key of %zu bytes", v->path, v->key_size);
    }
    if (h->payload_offset == 0) {
        errx(1, "%s is a detached header, with no data", v->path);
    }
}

static void set_keys(struct volume *v, const uint8_t *bytes) {
    moray_key_free(v->key);
    moray_key_free(v->iv_key);
    const size_t len = v->xts ? v->key_size / 2 : v->key_size;
    check(moray_key_new(&v->key, v->cipher, bytes, len, 0));
    if (v->xts) {
        check(moray_key_new(&v->iv_key, v->cipher, bytes + len, len, 0));
    } else if (v->essiv) {
        uint8_t digest[32];
        check_hash(EVP_Digest(bytes, len, digest, NULL, EVP_sha256(), NULL));
        check(moray_key_new(&v->iv_key, v->cipher, digest, sizeof digest, 0));
        explicit_bzero(digest, sizeof digest);
    }
}

static void decrypt(const struct volume *v, uint64_t sector, uint8_t *data, size_t len) {
    if (v->xts) {
        check(moray_xts_decrypt_sectors(v->key, v->iv_key, sector, 1, SECTOR, data, data, len));
        return;
    }
    for (size_t at = 0; at < len; at += SECTOR, sector++) {
        uint8_t iv[16] = {0};
        for (unsigned byte = 0; byte < sizeof sector; byte++) {
            iv[byte] = (uint8_t)(sector >> 8 * byte);
        }
        if (v->essiv) {
            check(moray_ecb_encrypt(v->iv_key, iv, iv, sizeof iv));
        }
        check(moray_cbc_decrypt(v->key, iv, data + at, data + at, SECTOR));
    }
}

static void pbkdf2(const struct volume *v, const void *secret, size_t secret_len,
                   const uint8_t salt[32], uint32_t iterations, uint8_t *out, size_t len) {
    if (iterations == 0 || iterations > INT_MAX) {
        errx(1, "%s: damaged header: %u iterations", v->path, iterations);
    }
    check_hash(PKCS5_PBKDF2_HMAC(secret, (int)secret_len, salt, 32, (int)iterations, v->hash,
                                 (int)len, out));
}

// Replaces each digest-sized piece of the key by the hash of its number and itself.
static void diffuse(const struct volume *v, uint8_t *key) {
    const size_t piece = (size_t)EVP_MD_size(v->hash);
    uint8_t text[4 + EVP_MAX_MD_SIZE] = {0};
    for (size_t at = 0; at < v->key_size; at += piece, text[3]++) {
        const size_t len = v->key_size - at < piece ? v->key_size - at : piece;
        memcpy(text + 4, key + at, len);
        check_hash(EVP_Digest(text, 4 + len, text + 4, NULL, v->hash, NULL));
        memcpy(key + at, text + 4, len);
    }
    explicit_bzero(text, sizeof text);
}

// Sets the volume's keys from a slot, and tells whether they are the right ones.
static bool open_slot(struct volume *v, const struct slot *slot, const char *secret, size_t len) {
    static uint8_t stripes[STRIPES * MAX_KEY];
    const size_t stored = (STRIPES * v->key_size + SECTOR - 1) / SECTOR * SECTOR;
    if (ntohl(slot->stripes) != STRIPES) {
        errx(1, "%s: damaged header: a key slot has %u stripes", v->path, ntohl(slot->stripes));
    }
    if (read_sectors(v, ntohl(slot->offset), stripes, stored) < stored) {
        errx(1, "%s is truncated: it ends inside a key slot", v->path);
    }
    uint8_t key[MAX_KEY];
    pbkdf2(v, secret, len, slot->salt, ntohl(slot->iterations), key, v->key_size);
    set_keys(v, key);
    decrypt(v, 0, stripes, stored);

    memcpy(key, stripes, v->key_size);
    for (size_t stripe = 1; stripe < STRIPES; stripe++) {
        diffuse(v, key);
        for (size_t i = 0; i < v->key_size; i++) {
            key[i] ^= stripes[stripe * v->key_size + i];
        }
    }
    set_keys(v, key);

    const struct header *h = &v->header;
    uint8_t digest[sizeof h->digest];
    pbkdf2(v, key, v->key_size, h->digest_salt, ntohl(h->digest_iterations), digest, sizeof digest);
    explicit_bzero(key, sizeof key);
    explicit_bzero(stripes, sizeof stripes);
    return memcmp(digest, h->digest, sizeof digest) == 0;
}

static void unlock(struct volume *v, const char *key_path) {
    static char secret[MAX_KEY_FILE + 1];
    FILE *file = open_file(key_path, "rb");
    const size_t len = read_up_to(file, key_path, secret, sizeof secret);
    (void)fclose(file);
    if (len > MAX_KEY_FILE) {
        errx(1, "%s is larger than 8 MiB", key_path);
    }
    for (const struct slot *slot = v->header.slots; slot < v->header.slots + SLOTS; slot++) {
        if (ntohl(slot->state) == ACTIVE && open_slot(v, slot, secret, len)) {
            explicit_bzero(secret, len);
            return;
        }
    }
    errx(1,
         "%s opens no key slot of %s. Every byte counts, even a final newline or a byte-order mark",
         key_path, v->path);
}

static void write_plaintext(struct volume *v, const char *path) {
    static uint8_t data[512 * SECTOR];
    const uint64_t start = ntohl(v->header.payload_offset);
    if (read_sectors(v, start - 1, data, SECTOR) < SECTOR) {
        errx(1, "%s is truncated: it ends before its data", v->path);
    }
    umask(S_IRWXG | S_IRWXO);
    FILE *out = open_file(path, "wbx");
    unfinished_output = path;
    size_t len = 0;
    for (uint64_t sector = 0; (len = read_sectors(v, start + sector, data, sizeof data)) > 0;
         sector += len / SECTOR) {
        if (len % SECTOR != 0) {
            errx(1, "%s is truncated: it ends inside a sector", v->path);
        }
        decrypt(v, sector, data, len);
        if (fwrite(data, 1, len, out) != len) {
            err(1, "%s", path);
        }
    }
    if (fclose(out) != 0) {
        err(1, "%s", path);
    }
    unfinished_output = NULL;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        (void)fputs(usage, stderr);
        return 2;
    }
    (void)atexit(remove_unfinished_output);
    struct volume volume = {.path = argv[1], .file = open_file(argv[1], "rb")};
    read_header(&volume);
    unlock(&volume, argv[2]);
    write_plaintext(&volume, argv[3]);
    moray_key_free(volume.key);
    moray_key_free(volume.iv_key);
    return fclose(volume.file) == 0 ? 0 : 1;
}
