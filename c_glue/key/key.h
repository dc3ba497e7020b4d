// The key object: this header, a plain schedule, and perhaps one derived from it.
#ifndef MORAY_KEY_H
#define MORAY_KEY_H

#include "dispatch/dispatch.h"

enum { MORAY_KEY_MAGIC = 0x79726f6d, MORAY_KEY_ALIGNMENT = 4 };

// 16 bytes, so that the schedules keep malloc's alignment.
struct moray_key {
    uint32_t magic;  // tells a set key from wiped or fresh memory
    uint16_t size;   // of the whole object
    struct moray_ladder ladder;
};

// How raw.c lends a mode schedules that lie elsewhere. Its `size` is 0, and it has no magic.
struct moray_borrowed_key {
    struct moray_key key;
    const void *plain;
    const void *derived;
};

// What a caller asks for. `tables` may be NULL.
struct moray_key_request {
    moray_cipher cipher;
    const uint8_t *bytes;
    size_t len;
    unsigned flags;
    const moray_tables *tables;
};

moray_status moray_check_key_request(const struct moray_key_request *request);

// What checked flags ask of dispatch: see moray_kernel_serves. The default is the environment's.
unsigned moray_wanted_by(moray_cipher cipher, unsigned flags, bool variable_by_default);

// What a key with these checked arguments gets on this machine.
struct moray_ladder moray_ladder_for_key(moray_cipher cipher, unsigned flags);

// Bringing large tables asks for variable time.
static inline struct moray_ladder moray_ladder_for_request(
    const struct moray_key_request *request) {
    return moray_ladder_for_key(request->cipher,
                                request->flags | (request->tables ? MORAY_VARIABLE_TIME : 0));
}

// Sets a key that runs on the given kernels, checking nothing. This is how tests name a kernel.
// `size` is moray_key_size for the request, and the ladder serves its keying option. If the
// layout has `compile`, the key still needs its code: see compiled.h. The ladder's cap says which
// of the layout's set-ups may run.
void moray_key_set(moray_key *key, size_t size, struct moray_ladder ladder,
                   const struct moray_key_request *request);

static inline moray_status moray_check_key(const moray_key *key) {
    if (!key) {
        return MORAY_ERROR_NULL_POINTER;
    }
    if ((uintptr_t)key % MORAY_KEY_ALIGNMENT != 0) {
        return MORAY_ERROR_KEY_STORAGE_ALIGNMENT;
    }
    return key->magic == MORAY_KEY_MAGIC ? MORAY_OK : MORAY_ERROR_KEY_NOT_SET;
}

// A key of MORAY_SERPENT_REVERSED has Serpent's ladder, but modes see this kernel on every rung. It
// reverses each block around the ladder's ECB. It has a batch of 1 and fuses nothing, and the key
// has no dual-stream kernel, so no mode can get round it.
extern __attribute__((visibility("hidden"))) const struct moray_kernel moray_reversing_kernel;

static inline bool moray_is_reversed(const moray_key *key) {
    return __builtin_expect(key->ladder.cipher == MORAY_SERPENT_REVERSED, 0);
}

static inline const struct moray_kernel *moray_rung(const moray_key *key, size_t rung) {
    return moray_is_reversed(key) ? &moray_reversing_kernel : moray_ladder_rung(&key->ladder, rung);
}

static inline const struct moray_kernel *moray_widest(const moray_key *key) {
    return moray_rung(key, 0);
}

static inline const struct moray_kernel *moray_narrowest(const moray_key *key) {
    return moray_rung(key, key->ladder.count - 1U);
}

// NULL if the key holds its own schedules.
static inline const struct moray_borrowed_key *moray_borrowed(const moray_key *key) {
    return __builtin_expect(key->size == 0, 0) ? (const struct moray_borrowed_key *)key : NULL;
}

static inline const void *moray_plain_schedule(const moray_key *key) {
    return moray_borrowed(key) ? moray_borrowed(key)->plain : key + 1;
}

static inline const void *moray_schedule(const moray_key *key, const struct moray_kernel *kernel) {
    if (moray_borrowed(key) && kernel->layout->plain) {
        return moray_borrowed(key)->derived;
    }
    return (const uint8_t *)moray_plain_schedule(key) + moray_layout_offset(kernel->layout);
}

#endif
