// libmoray-tomcrypt.so: what moray_tomcrypt.h declares. A symmetric_key holds a bare schedule.
#include "adapters/raw_kernels.h"
#include "ctr.h"
#include "moray_tomcrypt.h"

_Static_assert(sizeof(symmetric_key) >= MORAY_RAW_TWOFISH_SIZE,
               "LibTomCrypt must be built with LTC_TWOFISH, and without LTC_TWOFISH_SMALL");

// Since 1.18.2, the keys that hooks take have become const in two steps, with no new version
// number.
#define KEY_FOR(hook, ...)                                                              \
    __typeof__(*_Generic(cipher_descriptor->hook, int (*)(__VA_ARGS__, symmetric_key *) \
                         : (symmetric_key *)NULL, default                               \
                         : (const symmetric_key *)NULL))
typedef KEY_FOR(ecb_encrypt, const uint8_t *, uint8_t *) block_key;  // and XTS's
typedef KEY_FOR(accel_ecb_encrypt, const uint8_t *, uint8_t *, unsigned long) mode_key;

static int setup(const moray_raw *raw, int rounds, const uint8_t *bytes, int len, int asked_rounds,
                 symmetric_key *key) {
    LTC_ARGCHK(bytes != NULL);
    LTC_ARGCHK(key != NULL);
    if (asked_rounds != 0 && asked_rounds != rounds) {
        return CRYPT_INVALID_ROUNDS;
    }
    if (len != 16 && len != 24 && len != 32) {
        return CRYPT_INVALID_KEYSIZE;
    }
    choose_kernels();
    moray_raw_set_key(raw, key, bytes, (size_t)len);
    return CRYPT_OK;
}

static int round_key_size_down(int *len) {
    LTC_ARGCHK(len != NULL);
    if (*len < 16) {
        return CRYPT_INVALID_KEYSIZE;
    }
    *len = *len < 32 ? *len / 8 * 8 : 32;
    return CRYPT_OK;
}

// This must not wipe the key: gcm_done calls it, and after gcm_reset the key is used again.
static void keep_key(symmetric_key *key) { (void)key; }

// Zeros under a key of 16 zeros.
static const uint8_t twofish_answer[BLOCK] = {0x9f, 0x58, 0x9f, 0x5c, 0xf6, 0x12, 0x2c, 0x32,
                                              0xb6, 0xbf, 0xec, 0x2f, 0x2a, 0xe8, 0xc3, 0x5a};
static const uint8_t serpent_answer[BLOCK] = {0x36, 0x20, 0xb1, 0x7a, 0xe6, 0xa9, 0x93, 0xd0,
                                              0x96, 0x18, 0xb8, 0x76, 0x82, 0x66, 0xba, 0xe9};

static int self_test(const struct ltc_cipher_descriptor *cipher, const uint8_t answer[16]) {
    const uint8_t zeros[BLOCK] = {0};
    uint8_t encrypted[BLOCK];
    uint8_t decrypted[BLOCK];
    symmetric_key key;
    cipher->setup(zeros, sizeof zeros, 0, &key);
    cipher->ecb_encrypt(zeros, encrypted, &key);
    cipher->ecb_decrypt(answer, decrypted, &key);
    return memcmp(encrypted, answer, BLOCK) == 0 && memcmp(decrypted, zeros, BLOCK) == 0
               ? CRYPT_OK
               : CRYPT_FAIL_TESTVECTOR;
}

// The hooks of one direction. XTS's gets a plain tweak, and leaves the next block's encrypted.
#define HOOKS(family, verb)                                                                  \
    static int family##_block_##verb(const uint8_t *in, uint8_t *out, block_key *key) {      \
        LTC_ARGCHK(in != NULL && out != NULL && key != NULL);                                \
        moray_raw_ecb_##verb(&family##_kernels, key, out, in, BLOCK);                        \
        return CRYPT_OK;                                                                     \
    }                                                                                        \
    static int family##_blocks_##verb(const uint8_t *in, uint8_t *out, unsigned long blocks, \
                                      mode_key *key) {                                       \
        moray_raw_ecb_##verb(&family##_kernels, key, out, in, (blocks)*BLOCK);               \
        return CRYPT_OK;                                                                     \
    }                                                                                        \
    static int family##_cbc_##verb(const uint8_t *in, uint8_t *out, unsigned long blocks,    \
                                   uint8_t *iv, mode_key *key) {                             \
        moray_raw_cbc_##verb(&family##_kernels, key, iv, out, in, (blocks)*BLOCK);           \
        return CRYPT_OK;                                                                     \
    }                                                                                        \
    static int family##_xts_##verb(const uint8_t *in, uint8_t *out, unsigned long blocks,    \
                                   uint8_t *tweak, block_key *key, block_key *tweak_key) {   \
        moray_raw_ecb_encrypt(&family##_kernels, tweak_key, tweak, tweak, BLOCK);            \
        moray_raw_xts_##verb(&family##_kernels, key, tweak, out, in, (blocks)*BLOCK);        \
        return CRYPT_OK;                                                                     \
    }

#define DESCRIPTOR(family, cipher, id, rounds)                                                  \
    HOOKS(family, encrypt)                                                                      \
    HOOKS(family, decrypt)                                                                      \
    static int family##_ctr(const uint8_t *in, uint8_t *out, unsigned long blocks,              \
                            uint8_t *counter, int mode, mode_key *key) {                        \
        moray_tomcrypt_ctr(&family##_kernels, in, out, blocks, counter, mode, key);             \
        return CRYPT_OK;                                                                        \
    }                                                                                           \
    static int family##_set_key(const uint8_t *bytes, int len, int asked, symmetric_key *key) { \
        return setup(&family##_kernels, rounds, bytes, len, asked, key);                        \
    }                                                                                           \
    static int family##_self_test(void) {                                                       \
        return self_test(&moray_##family##_desc, cipher##_answer);                              \
    }                                                                                           \
    const struct ltc_cipher_descriptor moray_##family##_desc = {                                \
        .name = #cipher,                                                                        \
        .ID = (id),                                                                             \
        .min_key_length = 16,                                                                   \
        .max_key_length = 32,                                                                   \
        .block_length = BLOCK,                                                                  \
        .default_rounds = (rounds),                                                             \
        .setup = family##_set_key,                                                              \
        .ecb_encrypt = family##_block_encrypt,                                                  \
        .ecb_decrypt = family##_block_decrypt,                                                  \
        .test = family##_self_test,                                                             \
        .done = keep_key,                                                                       \
        .keysize = round_key_size_down,                                                         \
        .accel_ecb_encrypt = family##_blocks_encrypt,                                           \
        .accel_ecb_decrypt = family##_blocks_decrypt,                                           \
        .accel_cbc_encrypt = family##_cbc_encrypt,                                              \
        .accel_cbc_decrypt = family##_cbc_decrypt,                                              \
        .accel_ctr_encrypt = family##_ctr,                                                      \
        .accel_xts_encrypt = family##_xts_encrypt,                                              \
        .accel_xts_decrypt = family##_xts_decrypt}

DESCRIPTOR(twofish, twofish, 7, 16);
DESCRIPTOR(twofish_ct, twofish, 7, 16);
DESCRIPTOR(serpent, serpent, 25, 32);

int moray_register_cipher(const struct ltc_cipher_descriptor *cipher) {
    LTC_ARGCHK(cipher != NULL);
    const int taken = find_cipher_id(cipher->ID);
    if (taken >= 0) {
        unregister_cipher(&cipher_descriptor[taken]);
    }
    return register_cipher(cipher);
}
