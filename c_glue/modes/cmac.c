#include "cmac.h"

static const uint8_t padding[BLOCK] = {0x80};

void moray_cmac_subkeys(const moray_key *key, uint8_t subkeys[2][16]) {
    memset(subkeys[0], 0, BLOCK);
    moray_crypt_blocks(key, MORAY_ENCRYPT, subkeys[0], subkeys[0], BLOCK);
    derive_subkeys(subkeys, subkeys[0]);
}

NEVER_INLINE void moray_cbc_mac(const moray_key *key, uint8_t chain[16], const uint8_t *in,
                                size_t len) {
    uint8_t discarded[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        moray_cbc_encrypt_unchecked(key, chain, discarded, in + at, min_size(len - at, CHUNK));
    }
    wipe(discarded, min_size(len, CHUNK));
}

void moray_cmac_add(const moray_key *key, struct cmac *cmac, const uint8_t *in, size_t len) {
    if (len == 0) {
        return;
    }
    if (cmac->ending != CMAC_EMPTY) {
        moray_crypt_blocks(key, MORAY_ENCRYPT, cmac->chain, cmac->chain, BLOCK);
    }
    const size_t body = whole_blocks(len - 1);
    const size_t last = len - body;
    if (body > 0) {
        moray_cbc_mac(key, cmac->chain, in, body);
    }
    moray_xor(cmac->chain, cmac->chain, in + body, last);
    cmac->ending = CMAC_WHOLE;
    if (last < BLOCK) {
        moray_xor(cmac->chain + last, cmac->chain + last, padding, 1);
        cmac->ending = CMAC_PADDED;
    }
}

void moray_cmac_last_block(const struct cmac *cmac, const uint8_t *subkeys, uint8_t last[16]) {
    moray_xor(last, cmac->ending == CMAC_EMPTY ? padding : cmac->chain,
              cmac->ending == CMAC_WHOLE ? subkeys : subkeys + BLOCK, BLOCK);
}

// One call ---------------------------------------------------------------------------------------

moray_status moray_check_cmac_call(const moray_key *key, const uint8_t *tag, size_t tag_len,
                                   const uint8_t *in, size_t len) {
    if (tag_len == 0 || tag_len > BLOCK) {
        return MORAY_ERROR_TAG_LENGTH;
    }
    return tag && (in || len == 0) ? moray_check_key(key) : MORAY_ERROR_NULL_POINTER;
}

// Leaves the tag in place of the chain. Two blocks cost little more than one, so a first block that
// is not also the last goes through the cipher beside the subkeys' source.
static void whole_message(const moray_key *key, struct cmac *cmac, const uint8_t *in, size_t len) {
    const size_t early = len > BLOCK ? BLOCK : 0;
    uint8_t blocks[2][BLOCK] = {{0}};
    if (early > 0) {
        moray_copy(blocks[1], in, BLOCK);
    }
    moray_crypt_blocks(key, MORAY_ENCRYPT, (uint8_t *)blocks, (uint8_t *)blocks, BLOCK + early);
    start_cmac(cmac);
    moray_copy(cmac->chain, blocks[1], BLOCK);
    moray_cmac_add(key, cmac, early > 0 ? in + BLOCK : in, len - early);

    derive_subkeys(blocks, blocks[0]);
    moray_cmac_last_block(cmac, (const uint8_t *)blocks, cmac->chain);
    moray_crypt_blocks(key, MORAY_ENCRYPT, cmac->chain, cmac->chain, BLOCK);
    wipe(blocks, sizeof blocks);
}

moray_status moray_cmac(const moray_key *key, uint8_t *tag, size_t tag_len, const uint8_t *in,
                        size_t len) {
    const moray_status status = moray_check_cmac_call(key, tag, tag_len, in, len);
    if (status == MORAY_OK) {
        struct cmac cmac;
        whole_message(key, &cmac, in, len);
        moray_copy(tag, cmac.chain, tag_len);
        wipe(&cmac, sizeof cmac);
    }
    return status;
}

moray_status moray_cmac_verify(const moray_key *key, const uint8_t *tag, size_t tag_len,
                               const uint8_t *in, size_t len) {
    moray_status status = moray_check_cmac_call(key, tag, tag_len, in, len);
    if (status == MORAY_OK) {
        struct cmac cmac;
        whole_message(key, &cmac, in, len);
        status = moray_verify_tag(tag, cmac.chain, tag_len);
        wipe(&cmac, sizeof cmac);
    }
    return status;
}

// In steps: the whole message is associated data -------------------------------------------------

static struct cmac *cmac_of(struct moray_message *message) { return (struct cmac *)message->state; }

static void start_step(struct moray_message *message, const uint8_t *iv, size_t iv_len) {
    (void)iv;
    (void)iv_len;
    start_cmac(cmac_of(message));
}

static void aad_step(struct moray_message *message, const uint8_t *aad, size_t len) {
    moray_cmac_add(message->key, cmac_of(message), aad, len);
}

static void tag_step(struct moray_message *message, uint8_t tag[16]) {
    uint8_t subkeys[2][BLOCK];
    moray_cmac_subkeys(message->key, subkeys);
    moray_cmac_last_block(cmac_of(message), subkeys[0], tag);
    moray_crypt_blocks(message->key, MORAY_ENCRYPT, tag, tag, BLOCK);
    wipe(subkeys, sizeof subkeys);
}

const struct moray_steps moray_cmac_steps = {
    .state_size = sizeof(struct cmac),
    .tag_lengths = ANY_TAG_LENGTH,
    .max_len = UINT64_MAX,
    .start = start_step,
    .aad = aad_step,
    .tag = tag_step,
};
