// From a secret to the keys of a volume's data.
#ifndef LUKS1_KEY_SLOTS_H
#define LUKS1_KEY_SLOTS_H

#include "header.h"

// Tells whether the secret opens a slot, and if so sets `keys`. A slot that is damaged, or over the
// limit, is passed over with a warning. Ends the program if that leaves none to try.
bool unlock(const struct volume *volume, const uint8_t *secret, size_t len, uint32_t max_iterations,
            struct sector_keys *keys);

#endif
