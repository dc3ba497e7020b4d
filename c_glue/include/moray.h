/* Moray: the Twofish and Serpent block ciphers. SPDX-License-Identifier: MIT
 *
 * Rules for every call
 * - Lengths are in bytes. Buffers may have any alignment.
 * - `out` is `in` or does not overlap it. When `len` is 0, either may be NULL.
 * - A call that is refused for its arguments has written nothing.
 * - There is no init call. A key is read-only once set, so threads may share it.
 * - Only the calls with _new in their names allocate, and no call uses as much as 8 KiB of stack.
 *
 * Of the modes that encrypt, only EAX, GCM and OCB detect tampering. Keys are constant-time unless
 * you ask otherwise: see MORAY_VARIABLE_TIME.
 */
#ifndef MORAY_H
#define MORAY_H

#include <stddef.h>
#include <stdint.h>

#if defined __GNUC__ && !defined _WIN32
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

/* Serpent has the byte order of NESSIE, Linux, libgcrypt, Botan, Nettle and VeraCrypt. The
 * reversed one has that of the AES submission's files ("Tnepres"): the bytes of the key, and of
 * each block that enters or leaves the cipher, are in the opposite order. */
typedef enum { MORAY_TWOFISH = 1, MORAY_SERPENT = 2, MORAY_SERPENT_REVERSED = 3 } moray_cipher;

typedef enum moray_direction { MORAY_ENCRYPT = 0, MORAY_DECRYPT = 1 } moray_direction;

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
    MORAY_ERROR_KEYING_NOT_CONSTANT_TIME = -29,
    MORAY_ERROR_NONCE_LENGTH = -30,
    MORAY_ERROR_TOO_LONG = -31,
    MORAY_ERROR_UNKNOWN_MODE = -32,
    MORAY_ERROR_UNKNOWN_DIRECTION = -33,
    MORAY_ERROR_STREAM_NOT_STARTED = -34,
    MORAY_ERROR_NOT_IN_THIS_MODE = -35,
    MORAY_ERROR_AAD_AFTER_DATA = -36,
    MORAY_ERROR_TAG_NOT_VERIFIED = -37,
    MORAY_ERROR_OUTPUT_SIZE = -38,
    MORAY_ERROR_BAD_PADDING = -39,
    MORAY_ERROR_STREAM_OVERLAP = -40,
    MORAY_ERROR_TWO_TIMINGS = -41
} moray_status;

/* A static English string for any value. Never NULL. */
MORAY_API const char *moray_status_message(moray_status status);

/* Keys ---------------------------------------------------------------------------------------- */

/* Flags for a key. With 0, it has the fastest bulk speed and is constant-time: no branch or address
 * depends on key or data, in set-up or in any call. */
enum {
    /* Lets a Twofish key read tables at secret addresses. That is about three times as fast for one
     * block and in serial modes, but it leaks: timing or the cache can show the key to others.
     * MORAY_VARIABLE_TIME=1 in the environment asks the same for every key of a process, unless it
     * is set-user-ID. Serpent is constant-time either way. */
    MORAY_VARIABLE_TIME = 0x200,

    /* Insists on constant time. It overrides the environment, and is an error beside anything that
     * asks for variable time. */
    MORAY_CONSTANT_TIME = 0x100,

    /* Twofish only, and at most one: the papers' keying options, which trade set-up against work
     * for each block. All give the same ciphertext. The first four are made of tables, so naming
     * one asks for MORAY_VARIABLE_TIME.
     *
     * A compiled key owns executable memory, so it comes from moray_key_new only, and is never
     * copied or set again. C cannot write code: capped to portable, it runs as a full one. */
    MORAY_KEYING_COMPILED = 1,    /* leaks. As full, with the subkeys in its own copy of the code */
    MORAY_KEYING_FULL = 2,        /* leaks. Subkeys, and 4 KiB of S-boxes combined with MDS */
    MORAY_KEYING_PARTIAL = 4,     /* leaks. Subkeys, and 1 KiB of S-boxes without their last q */
    MORAY_KEYING_MINIMAL = 8,     /* leaks. As partial, without one more q */
    MORAY_KEYING_ZERO = 16,       /* constant-time. Subkeys only */
    MORAY_KEYING_ON_THE_FLY = 32, /* constant-time. Not even subkeys: at most 96 bytes */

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

/* Large tables: memory traded for faster set-up of variable-time Twofish keys ------------------ */

typedef enum {
    MORAY_TABLES_256_KIB = 1, /* leaks. Two layers of q, for every key byte between them */
    MORAY_TABLES_256_MIB = 2  /* leaks. Those, and every S-box of a key of up to 16 bytes */
} moray_tables_kind;

/* The tables hold no secret and are read-only once built, so keys and threads may share them. */
typedef struct moray_tables moray_tables;

MORAY_API moray_status moray_tables_new(moray_tables **tables, moray_tables_kind kind);

/* Keys that were set with the tables keep working. NULL is fine. */
MORAY_API void moray_tables_free(moray_tables *tables);

/* As moray_key_new and moray_key_init with MORAY_VARIABLE_TIME, so the key leaks, and
 * MORAY_CONSTANT_TIME is refused. For Twofish with compiled, full, partial or default keying. */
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
 * Unless a format requires it, use an authenticated mode instead: EAX, GCM or OCB. */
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
 * LUKS and plain dm-crypt count in units of 512 bytes, so their step is sector_size / 512. It is 1
 * with dm-crypt's iv_large_sectors. A step of 0 is an error. */
MORAY_API moray_status moray_xts_encrypt_sectors(const moray_key *key, const moray_key *tweak_key,
                                                 uint64_t first_tweak, uint64_t tweak_step,
                                                 size_t sector_size, uint8_t *out,
                                                 const uint8_t *in, size_t len);
MORAY_API moray_status moray_xts_decrypt_sectors(const moray_key *key, const moray_key *tweak_key,
                                                 uint64_t first_tweak, uint64_t tweak_step,
                                                 size_t sector_size, uint8_t *out,
                                                 const uint8_t *in, size_t len);

/* CFB and OFB: any length ---------------------------------------------------------------------- */

/* `iv` lies outside `in` and `out`. It is updated, so that after a multiple of 16 bytes the next
 * call continues the stream. After any other length it is spent: start again with a new one. */
MORAY_API moray_status moray_cfb_encrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_cfb_decrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                         const uint8_t *in, size_t len);

/* The same call decrypts. Never let one key see the same IV twice. */
MORAY_API moray_status moray_ofb(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                 const uint8_t *in, size_t len);

/* CFB with 8 bits of feedback, at a block's cost for each byte. It continues after any length. */
MORAY_API moray_status moray_cfb8_encrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                          const uint8_t *in, size_t len);
MORAY_API moray_status moray_cfb8_decrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                          const uint8_t *in, size_t len);

/* CMAC: a tag of 1 to 16 bytes for a message of any length ------------------------------------- */

MORAY_API moray_status moray_cmac(const moray_key *key, uint8_t *tag, size_t tag_len,
                                  const uint8_t *in, size_t len);

/* MORAY_OK or MORAY_ERROR_WRONG_TAG, found in constant time. */
MORAY_API moray_status moray_cmac_verify(const moray_key *key, const uint8_t *tag, size_t tag_len,
                                         const uint8_t *in, size_t len);

/* Authenticated encryption: EAX, GCM and OCB ----------------------------------------------------
 *
 *          nonce_len       tag_len           len
 *   EAX    any             1 to 16           any
 *   GCM    1 or more       4, 8, 12 to 16    at most 2^36 - 32
 *   OCB    0 to 15         1 to 16           any
 *
 * Never let one key see the same nonce twice. Unless a format says otherwise, use a nonce of 12
 * bytes and a tag of 16. OCB's standard allows an empty nonce, but it is not secure with one. The
 * tag also covers `aad`, which is not encrypted. `nonce` and `tag` lie outside `out`, and `nonce`
 * or `aad` may be NULL if it is empty.
 *
 * Decryption compares the tags in constant time. After MORAY_ERROR_WRONG_TAG, `out` is all zeros,
 * or holds the ciphertext again if it is `in`. */
MORAY_API moray_status moray_eax_encrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_eax_decrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         const uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_gcm_encrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_gcm_decrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         const uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_ocb_encrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);
MORAY_API moray_status moray_ocb_decrypt(const moray_key *key, const uint8_t *nonce,
                                         size_t nonce_len, const uint8_t *aad, size_t aad_len,
                                         const uint8_t *tag, size_t tag_len, uint8_t *out,
                                         const uint8_t *in, size_t len);

/* Many messages at once: the serial modes, with a message in each lane of the vector kernels ---
 *
 * The result is that of a call for each message. Lengths and keys may differ. Neighbours in the
 * list share the lanes if they have the same key object, and under Serpent even if they do not.
 *
 * All messages are checked before any is begun. No message may write what another reads or writes,
 * or the list itself, and that is not checked. If `count` is 0, `messages` may be NULL. */

typedef struct moray_cbc_message {
    const moray_key *key;
    uint8_t *iv;
    uint8_t *out;
    const uint8_t *in;
    size_t len;
} moray_cbc_message;

typedef struct moray_cmac_message {
    const moray_key *key;
    uint8_t *tag;
    size_t tag_len;
    const uint8_t *in;
    size_t len;
} moray_cmac_message;

MORAY_API moray_status moray_cbc_encrypt_many(const moray_cbc_message *messages, size_t count);
MORAY_API moray_status moray_cmac_many(const moray_cmac_message *messages, size_t count);

/* Streams: a message in pieces of any length ----------------------------------------------------
 *
 * Start, add any AAD, update, and finish. Any split gives the result of the mode's one call.
 *
 * STREAMED PLAINTEXT IS UNVERIFIED UNTIL THE STREAM FINISHES with MORAY_OK. An attacker may have
 * chosen it, so do not act on it or pass it on before then. */

typedef enum {
    MORAY_MODE_ECB = 1,
    MORAY_MODE_ECB_PKCS7 = 2, /* with padding, so any length */
    MORAY_MODE_CBC = 3,
    MORAY_MODE_CBC_PKCS7 = 4,
    MORAY_MODE_CTR = 5,
    MORAY_MODE_CFB = 6,
    MORAY_MODE_CFB8 = 7,
    MORAY_MODE_OFB = 8,
    MORAY_MODE_CMAC = 9, /* writes no output, so `out` may be NULL */
    MORAY_MODE_EAX = 10,
    MORAY_MODE_GCM = 11,
    MORAY_MODE_OCB = 12
} moray_mode;

/* It points to its key, which must stay set and in place. Assignment copies a stream, but two
 * copies that encrypt different data reuse a nonce. No buffer of a call may lie inside it. */
typedef struct moray_stream {
    uint64_t opaque[128];
} moray_stream;

/* `iv_len` is 0 for ECB and CMAC, a nonce's length for EAX, GCM and OCB, and otherwise 16.
 * `tag_len` is 0 for a mode with no tag. For CMAC, EAX and GCM, 0 leaves it to the finish. */
MORAY_API moray_status moray_stream_start(moray_stream *stream, const moray_key *key,
                                          moray_mode mode, moray_direction direction,
                                          const uint8_t *iv, size_t iv_len, size_t tag_len);

/* For EAX, GCM and OCB, in any number of pieces, before the first byte of the message. */
MORAY_API moray_status moray_stream_add_aad(moray_stream *stream, const uint8_t *aad, size_t len);

/* Writes `*written` of the `out_size` bytes at `out`. That is `len`, except in ECB, CBC and OCB:
 * they hold back up to a block, so `len` + 15 bytes are always room enough. To work through one
 * buffer in place, `out` may also trail `in` by just the bytes held back. */
MORAY_API moray_status moray_stream_update(moray_stream *stream, uint8_t *out, size_t out_size,
                                           size_t *written, const uint8_t *in, size_t len);

/* Writes what was held back, and the tag if the mode has one, and wipes the stream. 16 bytes at
 * `out` are always room enough, and PKCS#7 needs all 16. In the modes that hold nothing back, `out`
 * and `written` may be NULL.
 *
 * Decryption checks PKCS#7 in constant time, and zeroes the rest of the 16 bytes. Whoever can see
 * MORAY_ERROR_BAD_PADDING for ciphertexts of their own can decrypt others, so check a MAC first. */
MORAY_API moray_status moray_stream_finish(moray_stream *stream, uint8_t *out, size_t out_size,
                                           size_t *written, uint8_t *tag, size_t tag_len);

/* The only finish for a stream that has a tag and MORAY_DECRYPT. It compares in constant time, and
 * after MORAY_ERROR_WRONG_TAG it has wiped the stream and written no more plaintext. */
MORAY_API moray_status moray_stream_finish_and_verify(moray_stream *stream, uint8_t *out,
                                                      size_t out_size, size_t *written,
                                                      const uint8_t *tag, size_t tag_len);

/* For CTR: the next byte is the one `offset` bytes from the start. */
MORAY_API moray_status moray_stream_seek(moray_stream *stream, uint64_t offset);

/* For CBC, CTR, CFB and OFB: what the one call would have left in its IV or counter, for the bytes
 * written so far. */
MORAY_API moray_status moray_stream_iv(const moray_stream *stream, uint8_t iv[16]);

/* Abandons a stream, so that calls refuse it. NULL is fine. */
MORAY_API void moray_stream_wipe(moray_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
