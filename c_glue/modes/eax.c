// EAX (Bellare, Rogaway and Wagner): CTR, and three CMACs that each start with a block that numbers
// them. The nonce's is the first counter, and the tag is the XOR of all three.
#include "aead.h"
#include "cmac.h"
#include "ctr.h"

enum part { NONCE, AAD, CIPHERTEXT };

struct IN_STREAM eax {
    uint8_t subkeys[2][BLOCK];
    uint8_t nonce_tag[BLOCK];
    struct cmac aad;
    uint8_t counter[BLOCK];  // a dual-stream kernel takes this and the next chain together
    struct cmac ciphertext;
};
_Static_assert(offsetof(struct eax, ciphertext.chain) == offsetof(struct eax, counter) + BLOCK,
               "the two chains are adjacent");

static struct eax *eax_of(struct moray_message *message) { return (struct eax *)message->state; }

// `encrypted` is the part's first block after the cipher, or NULL. It serves only if more follows.
static void start_part(struct cmac *cmac, enum part part, const uint8_t *encrypted) {
    start_cmac(cmac);
    if (encrypted) {
        moray_copy(cmac->chain, encrypted, BLOCK);
    } else {
        cmac->chain[BLOCK - 1] = (uint8_t)part;
        cmac->ending = CMAC_WHOLE;
    }
}

// Two blocks cost little more than one, and the nonce's first is also the source of the subkeys.
static void start(struct moray_message *message, const uint8_t *nonce, size_t nonce_len) {
    struct eax *eax = eax_of(message);
    const bool has_ciphertext = message->whole_len > 0;
    uint8_t firsts[2][BLOCK] = {{[BLOCK - 1] = NONCE}, {[BLOCK - 1] = CIPHERTEXT}};
    moray_crypt_blocks(message->key, MORAY_ENCRYPT, (uint8_t *)firsts, (uint8_t *)firsts,
                       has_ciphertext ? 2 * BLOCK : BLOCK);
    derive_subkeys(eax->subkeys, firsts[0]);
    start_part(&eax->ciphertext, CIPHERTEXT, has_ciphertext ? firsts[1] : NULL);

    struct cmac *of_nonce = &eax->aad;  // until the AAD needs it
    start_part(of_nonce, NONCE, nonce_len > 0 ? firsts[0] : NULL);
    wipe(firsts, sizeof firsts);
    moray_cmac_add(message->key, of_nonce, nonce, nonce_len);
    moray_cmac_last_block(of_nonce, eax->subkeys[0], eax->nonce_tag);
    moray_crypt_blocks(message->key, MORAY_ENCRYPT, eax->nonce_tag, eax->nonce_tag, BLOCK);
    moray_copy(eax->counter, eax->nonce_tag, BLOCK);
    start_part(&eax->aad, AAD, NULL);
}

static void add_aad(struct moray_message *message, const uint8_t *aad, size_t len) {
    moray_cmac_add(message->key, &eax_of(message)->aad, aad, len);
}

static void feed(struct moray_message *message, const uint8_t *ciphertext, size_t len) {
    moray_cmac_add(message->key, &eax_of(message)->ciphertext, ciphertext, len);
}

static void keystream(struct moray_message *message, uint8_t block[16]) {
    moray_ctr_keystream(message->key, eax_of(message)->counter, block);
}

// Each chunk is still in the cache when its second pass comes.
static void alternate(struct moray_message *message, uint8_t *out, const uint8_t *in, size_t len) {
    for (size_t at = 0; at < len; at += 8 * CHUNK) {
        const size_t count = min_size(len - at, 8 * CHUNK);
        if (message->direction == MORAY_DECRYPT) {
            feed(message, in + at, count);
        }
        moray_ctr_unchecked(message->key, eax_of(message)->counter, out + at, in + at, count);
        if (message->direction == MORAY_ENCRYPT) {
            feed(message, out + at, count);
        }
    }
}

// Gives whole batches to the key's dual-stream kernel, which hides CTR in the MAC's shadow. Returns
// that length.
static size_t run_dual(struct moray_message *message, uint8_t *out, const uint8_t *in, size_t len) {
    const moray_key *key = message->key;
    const struct moray_dual_kernel *dual = moray_dual(&key->ladder);
    const struct moray_kernel *widest = moray_widest(&key->ladder);
    const size_t done = whole_batches(widest, len);
    // Encryption's first batch has no ciphertext to hide behind.
    const size_t least = message->direction == MORAY_ENCRYPT ? 2 : 1;
    if (!dual || dual->batch_layout != widest->layout || done < least * widest->batch * BLOCK) {
        return 0;
    }
    // The kernel's MAC is not kept an encryption behind, as CMAC's chain is.
    struct eax *eax = eax_of(message);
    uint8_t *chain = eax->ciphertext.chain;
    if (eax->ciphertext.ending != CMAC_EMPTY) {
        moray_crypt_blocks(key, MORAY_ENCRYPT, chain, chain, BLOCK);
    }
    eax->ciphertext.ending = CMAC_WHOLE;
    dual->ctr_and_mac[message->direction](moray_schedule(key, widest), out, in, done / BLOCK,
                                          (uint8_t *)eax + offsetof(struct eax, counter),
                                          moray_plain_schedule(key));
    moray_crypt_blocks(key, MORAY_DECRYPT, chain, chain, BLOCK);
    return done;
}

static void blocks(struct moray_message *message, uint8_t *out, const uint8_t *in, size_t len) {
    const size_t done = run_dual(message, out, in, len);
    alternate(message, out + done, in + done, len - done);
}

static void make_tag(struct moray_message *message, uint8_t tag[16]) {
    struct eax *eax = eax_of(message);
    uint8_t last[2][BLOCK];
    moray_cmac_last_block(&eax->aad, eax->subkeys[0], last[0]);
    moray_cmac_last_block(&eax->ciphertext, eax->subkeys[0], last[1]);
    moray_crypt_blocks(message->key, MORAY_ENCRYPT, last[0], last[0], sizeof last);
    moray_xor(tag, last[0], last[1], BLOCK);
    moray_xor(tag, tag, eax->nonce_tag, BLOCK);
    wipe(last, sizeof last);
}

const struct moray_steps moray_eax_steps = {
    .state_size = sizeof(struct eax),
    .max_iv_len = UINT64_MAX,
    .tag_lengths = ANY_TAG_LENGTH,
    .max_aad_len = UINT64_MAX,
    .max_len = UINT64_MAX,
    .start = start,
    .aad = add_aad,
    .blocks = blocks,
    .keystream = keystream,
    .feed = feed,
    .tag = make_tag,
};

moray_status moray_eax_encrypt(const moray_key *key, const uint8_t *nonce, size_t nonce_len,
                               const uint8_t *aad, size_t aad_len, uint8_t *tag, size_t tag_len,
                               uint8_t *out, const uint8_t *in, size_t len) {
    return moray_seal(&moray_eax_steps, key, nonce, nonce_len, aad, aad_len, tag, tag_len, out, in,
                      len);
}

moray_status moray_eax_decrypt(const moray_key *key, const uint8_t *nonce, size_t nonce_len,
                               const uint8_t *aad, size_t aad_len, const uint8_t *tag,
                               size_t tag_len, uint8_t *out, const uint8_t *in, size_t len) {
    return moray_open(&moray_eax_steps, key, nonce, nonce_len, aad, aad_len, tag, tag_len, out, in,
                      len);
}
