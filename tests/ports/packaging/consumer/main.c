// A user's program. It prints a published answer of each cipher, and then its kernel.
#include <moray.h>
#include <moray_raw.h>
#include <stdio.h>

static moray_status show(moray_cipher cipher, uint8_t first_key_byte) {
    const uint8_t bytes[16] = {first_key_byte};
    uint8_t block[MORAY_BLOCK_SIZE] = {0};
    moray_key *key = NULL;
    moray_status status = moray_key_new(&key, cipher, bytes, sizeof bytes, 0);
    if (status == MORAY_OK) {
        status = moray_ecb_encrypt(key, block, block, sizeof block);
        for (size_t at = 0; at < sizeof block; at++) {
            printf("%02x", block[at]);
        }
        printf(" %s\n", moray_key_kernel(key));
    }
    moray_key_free(key);
    return status;
}

int main(void) {
    moray_raw raw;
    return show(MORAY_TWOFISH, 0) || show(MORAY_SERPENT, 0x80) ||
           moray_raw_choose(&raw, MORAY_SERPENT, 0);
}
