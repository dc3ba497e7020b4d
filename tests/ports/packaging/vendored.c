// Compares one vendored kernel with the library. test_vendoring.py defines the capitals from a row
// of docs/guide/vendoring.md. Each buffer has just the size that the page gives, and a guard page
// after.
#define _DEFAULT_SOURCE
#include <moray.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "registry/registry.h"

#ifndef PREFIX  // for lint
#define CIPHER MORAY_SERPENT
#define EXPAND moray_serpent_x86_expand
#define PLAIN 528
#define PREFIX moray_serpent_avx2
#define BATCH 16
#define DERIVED 4224
#endif

#define JOIN(a, b) a##b
#define EXPAND_AND_JOIN(a, b) JOIN(a, b)
#define ENTRY(name) EXPAND_AND_JOIN(PREFIX, name)

#ifndef DERIVE
#define DERIVE ENTRY(_derive)
#endif

moray_expand_fn EXPAND;
moray_derive_fn DERIVE;
moray_blocks_fn ENTRY(_encrypt), ENTRY(_decrypt);
moray_chained_fn ENTRY(_cbc_encrypt), ENTRY(_cbc_decrypt), ENTRY(_ctr), ENTRY(_xts_encrypt),
    ENTRY(_xts_decrypt);

enum { LEN = BATCH * MORAY_BLOCK_SIZE, ROOM = 8192 };

static uint8_t *guarded(size_t size) {
    uint8_t *start = mmap(NULL, ROOM + 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mprotect(start, ROOM, PROT_READ | PROT_WRITE) != 0) {
        abort();
    }
    return start + ROOM - size;
}

// Both sides work on one message in place, so a wrong step spoils the end.
int main(void) {
    const uint8_t bytes[] = "twenty-four bytes of key";
    uint8_t ours[LEN] = "a message", chain[MORAY_BLOCK_SIZE] = {7};
    uint8_t *theirs = memcpy(guarded(LEN), ours, LEN);
    uint8_t *their_chain = memcpy(guarded(sizeof chain), chain, sizeof chain);
    uint8_t *schedule = guarded(PLAIN);
    moray_key *key = NULL;
    moray_key *tweak_key = NULL;
    moray_key_new(&key, CIPHER, bytes, 24, 0);
    moray_key_new(&tweak_key, CIPHER, bytes, 16, 0);
    EXPAND(schedule, bytes, 24, NULL);
#if DERIVED
    const uint8_t *plain = schedule;
    schedule = guarded(DERIVED);
    DERIVE(schedule, plain);
#endif

    for (int turn = 0; turn < 2; turn++) {
        moray_ecb_encrypt(key, ours, ours, LEN);
        ENTRY(_encrypt)(schedule, theirs, theirs, BATCH);
    }
    moray_ecb_decrypt(key, ours, ours, LEN);
    ENTRY(_decrypt)(schedule, theirs, theirs, BATCH);
#if BATCH == 1
    moray_cbc_encrypt(key, chain, ours, ours, LEN);
    ENTRY(_cbc_encrypt)(schedule, theirs, theirs, BATCH, their_chain);
#elif BATCH >= 8
    moray_cbc_decrypt(key, chain, ours, ours, LEN);
    ENTRY(_cbc_decrypt)(schedule, theirs, theirs, BATCH, their_chain);
    moray_ctr(key, chain, ours, ours, LEN);
    ENTRY(_ctr)(schedule, theirs, theirs, BATCH, their_chain);

    uint8_t mask[MORAY_BLOCK_SIZE];
    moray_xts_encrypt(key, tweak_key, chain, ours, ours, LEN);
    moray_ecb_encrypt(tweak_key, mask, chain, sizeof mask);
    ENTRY(_xts_encrypt)(schedule, theirs, theirs, BATCH, mask);
    moray_xts_decrypt(key, tweak_key, bytes, ours, ours, LEN);
    moray_ecb_encrypt(tweak_key, mask, bytes, sizeof mask);
    ENTRY(_xts_decrypt)(schedule, theirs, theirs, BATCH, mask);
#endif
    moray_key_free(key);
    moray_key_free(tweak_key);
    const bool same = !memcmp(ours, theirs, LEN) && !memcmp(chain, their_chain, sizeof chain);
    puts(same ? "same" : "different");
}
