#include "blocks.h"
#include "checks.h"

static moray_status check(const moray_key *key, const moray_key *mac_key, const uint8_t *iv,
                          const uint8_t *mac, const uint8_t *out, const uint8_t *in, size_t len) {
    moray_status status = mac ? check_cbc_call(key, iv, out, in, len) : MORAY_ERROR_NULL_POINTER;
    if (status == MORAY_OK) {
        status = check_second_key(key, mac_key);
    }
    if (status != MORAY_OK) {
        return status;
    }
    return overlap(mac, BLOCK, iv, BLOCK) || overlaps_data(mac, out, in, len)
               ? MORAY_ERROR_MAC_OVERLAP
               : MORAY_OK;
}

// Each chunk is still in the cache when its second pass comes.
static void alternate(const moray_key *key, const moray_key *mac_key,
                      enum moray_direction direction, uint8_t iv[16], uint8_t mac[16], uint8_t *out,
                      const uint8_t *in, size_t len) {
    uint8_t discarded[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        if (direction == MORAY_ENCRYPT) {
            moray_cbc_encrypt_unchecked(mac_key, mac, discarded, in + at, count);
            moray_cbc_encrypt_unchecked(key, iv, out + at, in + at, count);
        } else {
            moray_cbc_decrypt_unchecked(key, iv, out + at, in + at, count);
            moray_cbc_encrypt_unchecked(mac_key, mac, discarded, out + at, count);
        }
    }
    wipe(discarded, min_size(len, CHUNK));  // the tags of the message's prefixes
}

// Gives the keys' dual-stream kernel what it can take. Returns that length.
static size_t run_dual(const moray_key *key, const moray_key *mac_key,
                       enum moray_direction direction, uint8_t iv[16], uint8_t mac[16],
                       uint8_t *out, const uint8_t *in, size_t len) {
    const struct moray_dual_kernel *dual = moray_dual(&key->ladder);
    if (!dual || key->ladder.dual != mac_key->ladder.dual) {
        return 0;
    }
    _Alignas(8) uint8_t chains[2 * BLOCK];
    moray_copy(chains, iv, BLOCK);
    moray_copy(chains + BLOCK, mac, BLOCK);

    const void *mac_schedule = moray_schedule(mac_key, moray_narrowest(&mac_key->ladder));
    const struct moray_kernel *widest = moray_widest(&key->ladder);
    const bool batched = direction == MORAY_DECRYPT && widest->layout == dual->batch_layout;
    size_t done = batched ? whole_batches(widest, len) : 0;
    if (done > 0) {
        dual->decrypt_batches(moray_schedule(key, widest), out, in, done / BLOCK, chains,
                              mac_schedule);
    }
    if (done < len && dual->cbc_and_mac[direction]) {
        dual->cbc_and_mac[direction](moray_schedule(key, moray_narrowest(&key->ladder)), out + done,
                                     in + done, (len - done) / BLOCK, chains, mac_schedule);
        done = len;
    }

    moray_copy(iv, chains, BLOCK);
    moray_copy(mac, chains + BLOCK, BLOCK);
    wipe(chains, sizeof chains);
    return done;
}

static moray_status crypt_and_mac(const moray_key *key, const moray_key *mac_key,
                                  enum moray_direction direction, uint8_t iv[16], uint8_t mac[16],
                                  uint8_t *out, const uint8_t *in, size_t len) {
    const moray_status status = check(key, mac_key, iv, mac, out, in, len);
    if (status != MORAY_OK || len == 0) {
        return status;
    }
    const size_t done = run_dual(key, mac_key, direction, iv, mac, out, in, len);
    if (done < len) {
        alternate(key, mac_key, direction, iv, mac, out + done, in + done, len - done);
    }
    return MORAY_OK;
}

moray_status moray_cbc_encrypt_and_mac(const moray_key *key, const moray_key *mac_key,
                                       uint8_t iv[16], uint8_t mac[16], uint8_t *out,
                                       const uint8_t *in, size_t len) {
    return crypt_and_mac(key, mac_key, MORAY_ENCRYPT, iv, mac, out, in, len);
}

moray_status moray_cbc_decrypt_and_mac(const moray_key *key, const moray_key *mac_key,
                                       uint8_t iv[16], uint8_t mac[16], uint8_t *out,
                                       const uint8_t *in, size_t len) {
    return crypt_and_mac(key, mac_key, MORAY_DECRYPT, iv, mac, out, in, len);
}
