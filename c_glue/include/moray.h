/* Moray: the Twofish and Serpent block ciphers. SPDX-License-Identifier: MIT
 *
 * Rules for every call
 * - Lengths are in bytes. Buffers may have any alignment.
 * - `out` is `in` or does not overlap it. When `len` is 0, either may be NULL.
 * - A call that returns an error has written nothing.
 * - There is no init call. A key is read-only once set, so threads may share it.
 * - Only the calls with _new in their names allocate, and no call uses as much as 8 KiB of stack.
 *
 * Without a MAC, no mode detects tampering. Without MORAY_CONSTANT_TIME, Twofish reads tables at
 * secret addresses, which other code on the same machine can observe through the cache.
 */
#ifndef MORAY_H
#define MORAY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define MORAY_API __attribute__((visibility("default")))
#else
#define MORAY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define MORAY_BLOCK_SIZE 16
#define MORAY_KEY_MAX_SIZE 8192          /* holds any key object, for static or stack storage */
#define MORAY_XTS_MAX_UNIT_SIZE 16777216 /* 2^20 blocks */

/* Serpent has the byte order of NESSIE, Linux, libgcrypt, Botan, Nettle and VeraCrypt. */
typedef enum {
    MORAY_TWOFISH = 1,
    MORAY_SERPENT = 2,
    MORAY_SERPENT_REVERSED = 3 /* reserved: MORAY_ERROR_UNSUPPORTED_CIPHER */
} moray_cipher;

/* Each error is negative and names one cause. Later releases may add to the list. */
typedef enum {
    MORAY_OK = 0,
    MORAY_ERROR_NULL_POINTER = -1,
    MORAY_ERROR_UNKNOWN_CIPHER = -2,
    MORAY_ERROR_UNSUPPORTED_CIPHER = -3,
    MORAY_ERROR_UNKNOWN_FLAG = -4,
    MORAY_ERROR_UNSUPPORTED_FLAG = -5,
    MORAY_ERROR_TWO_KEYING_OPTIONS = -6,
    MORAY_ERROR_KEY_LENGTH = -7,
    MORAY_ERROR_KEY_STORAGE_SIZE = -8,
    MORAY_ERROR_KEY_STORAGE_ALIGNMENT = -9,
    MORAY_ERROR_KEY_NOT_SET = -10,
    MORAY_ERROR_OUT_OF_MEMORY = -11,
    MORAY_ERROR_PARTIAL_BLOCK = -12,
    MORAY_ERROR_OVERLAP = -13,
    MORAY_ERROR_IV_OVERLAP = -14,
    MORAY_ERROR_SAME_KEY = -15,
    MORAY_ERROR_CIPHER_MISMATCH = -16,
    MORAY_ERROR_XTS_UNIT_SIZE = -17,
    MORAY_ERROR_PARTIAL_SECTOR = -18,
    MORAY_ERROR_TWEAK_STEP = -19,
    MORAY_ERROR_TWOFISH_ONLY = -20,
    MORAY_ERROR_COMPILED_KEY_STORAGE = -21,
    MORAY_ERROR_NO_EXECUTABLE_MEMORY = -22,
    MORAY_ERROR_UNKNOWN_TABLES = -23,
    MORAY_ERROR_TABLES_KEYING = -24,
    MORAY_ERROR_TABLES_NOT_CONSTANT_TIME = -25,
    MORAY_ERROR_MAC_OVERLAP = -26,
    MORAY_ERROR_TAG_LENGTH = -27,
    MORAY_ERROR_WRONG_TAG = -28,
    MORAY_ERROR_KEYING_NOT_CONSTANT_TIME = -29
} moray_status;

/* A static English string for any value. Never NULL. */
MORAY_API const char *moray_status_message(moray_status status);

/* Keys ---------------------------------------------------------------------------------------- */

/* Flags for a key. 0 asks for the fastest bulk speed. */
enum {
    /* Twofish only, and at most one: how much work is done at set-up rather than for each block.
     * All give the same ciphertext. With none, a key is fully keyed and may use vector kernels.
     *
     * A compiled key owns executable memory, so it comes from moray_key_new only, and is never
     * copied or set again. C cannot write code: capped to portable, it runs as a full one. */
    MORAY_KEYING_COMPILED = 1,    /* as full, with the subkeys in a private copy of the code */
    MORAY_KEYING_FULL = 2,        /* subkeys, and 4 KiB of S-boxes combined with MDS */
    MORAY_KEYING_PARTIAL = 4,     /* subkeys, and 1 KiB of S-boxes without their last q */
    MORAY_KEYING_MINIMAL = 8,     /* as partial, without one more q */
    MORAY_KEYING_ZERO = 16,       /* subkeys only */
    MORAY_KEYING_ON_THE_FLY = 32, /* not even subkeys: at most 96 bytes */

    /* No branch or address depends on key or data, in set-up or in any call. Serpent always keeps
     * this promise. Twofish is slower for it in short calls and in CBC encryption, and refuses the
     * keying options that read tables. */
    MORAY_CONSTANT_TIME = 0x100,

    /* At most one of these: use no kernel above that level. The environment variable MORAY_MAX_ISA
     * does the same for a whole process, and the lower cap wins. */
    MORAY_MAX_ISA_PORTABLE = 0x100000,
    MORAY_MAX_ISA_SCALAR = 0x200000,
    MORAY_MAX_ISA_MMX = 0x300000,
    MORAY_MAX_ISA_SSE2 = 0x400000,
    MORAY_MAX_ISA_SSSE3 = 0x500000,
    MORAY_MAX_ISA_AVX2 = 0x600000,
    MORAY_MAX_ISA_AVX512 = 0x700000
};

/* One key object serves both directions and every mode. memcpy of moray_key_size bytes copies it
 * within a process, unless it is compiled. It is not a storage format: store the key's bytes. */
typedef struct moray_key moray_key;

/* Allocates and sets a key of 1 to 32 bytes. Short keys are padded as each cipher defines. */
MORAY_API moray_status moray_key_new(moray_key **key, moray_cipher cipher, const uint8_t *bytes,
                                     size_t len, unsigned flags);

/* Wipes and frees a key from moray_key_new. NULL is fine. */
MORAY_API void moray_key_free(moray_key *key);

/* The storage that moray_key_init needs, or 0 for bad arguments. It may change between releases,
 * but never passes MORAY_KEY_MAX_SIZE. */
MORAY_API size_t moray_key_size(moray_cipher cipher, unsigned flags);

/* Sets a key in the caller's `size` bytes, which are aligned to at least 4. Wipe the storage before
 * reusing it with another cipher or other flags, as the new key may be the smaller. */
MORAY_API moray_status moray_key_init(moray_key *key, size_t size, moray_cipher cipher,
                                      const uint8_t *bytes, size_t len, unsigned flags);

/* Zeroes a key and any code that it owns, so that calls refuse it. NULL or a wiped key is fine. */
MORAY_API void moray_key_wipe(moray_key *key);

/* The name of the key's bulk kernel, such as "twofish-avx2", or NULL if the key is not set. */
MORAY_API const char *moray_key_kernel(const moray_key *key);

/* 1 if no branch or address depends on key or data, in set-up or in any call. Otherwise 0. */
MORAY_API int moray_key_is_constant_time(const moray_key *key);

/* Large tables: memory traded for faster Twofish key set-up ------------------------------------ */

typedef enum {
    MORAY_TABLES_256_KIB = 1, /* two layers of q, for every key byte between them */
    MORAY_TABLES_256_MIB = 2  /* those, and every finished S-box of a key of up to 16 bytes */
} moray_tables_kind;

/* The tables hold no secret and are read-only once built, so keys and threads may share them. */
typedef struct moray_tables moray_tables;

MORAY_API moray_status moray_tables_new(moray_tables **tables, moray_tables_kind kind);

/* Keys that were set with the tables keep working. NULL is fine. */
MORAY_API void moray_tables_free(moray_tables *tables);

/* As moray_key_new and moray_key_init, and the same key results. For Twofish with compiled, full,
 * partial or default keying. Key bytes index the tables, so MORAY_CONSTANT_TIME is refused. */
MORAY_API moray_status moray_key_new_with_tables(moray_key **key, moray_cipher cipher,
                                                 const uint8_t *bytes, size_t len, unsigned flags,
                                                 const moray_tables *tables);
MORAY_API moray_status moray_key_init_with_tables(moray_key *key, size_t size, moray_cipher cipher,
                                                  const uint8_t *bytes, size_t len, unsigned flags,
                                                  const moray_tables *tables);

/* ECB and CBC: `len` is a multiple of 16, and no padding is added or removed ------------------- */

MORAY_API moray_status moray_ecb_encrypt(const moray_key *key, uint8_t *out, const uint8_t *in,
                                         size_t len);
MORAY_API moray_status moray_ecb_decrypt(const moray_key *key, uint8_t *out, const uint8_t *in,
                                         size_t len);

/* `iv` lies outside `in` and `out`. It is updated, so the next call continues the stream. */
MORAY_API moray_status moray_cbc_encrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_cbc_decrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                         const uint8_t *in, size_t len);

/* CBC and CBC-MAC in one pass ------------------------------------------------------------------ */

/* CBC under `key`, and raw CBC-MAC of the plaintext under `mac_key`, which is another object of the
 * same cipher. `len` is a multiple of 16. Start `mac` at zero. `iv` and `mac` lie outside `in`,
 * `out` and each other, and are updated, so the next call continues both streams. Decryption
 * verifies nothing: pass `mac` to moray_verify_tag before you use the plaintext.
 *
 * This is the construction of the Serpent proposal, and it is easy to misuse:
 * - The two keys must be independent. Never set them from the same bytes.
 * - Raw CBC-MAC is safe only for messages of one fixed length. With two, tags can be forged.
 * - Equal messages give equal tags, whatever the IV, so a tag shows that a message has repeated.
 * Unless a format requires it, use an authenticated mode instead: EAX, GCM or OCB. This release has
 * none of them. */
MORAY_API moray_status moray_cbc_encrypt_and_mac(const moray_key *key, const moray_key *mac_key,
                                                 uint8_t iv[16], uint8_t mac[16], uint8_t *out,
                                                 const uint8_t *in, size_t len);
MORAY_API moray_status moray_cbc_decrypt_and_mac(const moray_key *key, const moray_key *mac_key,
                                                 uint8_t iv[16], uint8_t mac[16], uint8_t *out,
                                                 const uint8_t *in, size_t len);

/* MORAY_OK if the two tags are equal, and MORAY_ERROR_WRONG_TAG if not. No branch or address
 * depends on their bytes. `len` is at least 1. */
MORAY_API moray_status moray_verify_tag(const uint8_t *tag, const uint8_t *expected, size_t len);

/* CTR: any length, and the same call decrypts -------------------------------------------------- */

/* `counter` is a 128-bit big-endian number that lies outside `in` and `out`. It moves by one for
 * each block begun, and the rest of a partial block's keystream is dropped. Never let one key see
 * the same counter value twice. */
MORAY_API moray_status moray_ctr(const moray_key *key, uint8_t counter[16], uint8_t *out,
                                 const uint8_t *in, size_t len);

/* XTS: `key` and `tweak_key` are two objects of one cipher, set from independent bytes -------- */

/* One unit of 16 to MORAY_XTS_MAX_UNIT_SIZE bytes. A partial block uses ciphertext stealing. */
MORAY_API moray_status moray_xts_encrypt(const moray_key *key, const moray_key *tweak_key,
                                         const uint8_t tweak[16], uint8_t *out, const uint8_t *in,
                                         size_t len);
MORAY_API moray_status moray_xts_decrypt(const moray_key *key, const moray_key *tweak_key,
                                         const uint8_t tweak[16], uint8_t *out, const uint8_t *in,
                                         size_t len);

/* Consecutive units of `sector_size` bytes, faster than a call for each. `len` is a multiple of
 * `sector_size`. Sector n has the little-endian tweak first_tweak + n * tweak_step, modulo 2^64.
 * The step is 1 for most disks and sector_size / 512 for LUKS2; 0 is an error. */
MORAY_API moray_status moray_xts_encrypt_sectors(const moray_key *key, const moray_key *tweak_key,
                                                 uint64_t first_tweak, uint64_t tweak_step,
                                                 size_t sector_size, uint8_t *out,
                                                 const uint8_t *in, size_t len);
MORAY_API moray_status moray_xts_decrypt_sectors(const moray_key *key, const moray_key *tweak_key,
                                                 uint64_t first_tweak, uint64_t tweak_step,
                                                 size_t sector_size, uint8_t *out,
                                                 const uint8_t *in, size_t len);

#ifdef __cplusplus
}
#endif

#endif
