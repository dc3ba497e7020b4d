// The ciphers and modes in which a volume's sectors may be encrypted.
#ifndef LUKS1_SECTORS_H
#define LUKS1_SECTORS_H

#include <moray.h>
#include <stdbool.h>

enum { SECTOR = 512, MAX_KEY = 64 };

struct scheme {
    moray_cipher cipher;
    enum sector_mode { XTS_PLAIN64, CBC_PLAIN64, CBC_ESSIV_SHA256 } mode;
    size_t key_size;
};

// Each sets one field from the header's value, and tells whether that is supported. Call them in
// this order.
bool choose_cipher(struct scheme *scheme, const char *name);
bool choose_mode(struct scheme *scheme, const char *name);
bool choose_key_size(struct scheme *scheme, size_t size);

struct sector_keys {
    enum sector_mode mode;
    moray_key *key;
    moray_key *iv_key;  // XTS's tweak key, or ESSIV's
};

struct sector_keys new_sector_keys(const struct scheme *scheme, const uint8_t *bytes);
void free_sector_keys(struct sector_keys *keys);

// In place. `len` is whole sectors, and the first has the number `sector`.
void decrypt_sectors(const struct sector_keys *keys, uint64_t sector, uint8_t *data, size_t len);

#endif
