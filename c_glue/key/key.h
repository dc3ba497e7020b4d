// The key object: this header, a plain schedule, and perhaps one derived from it.
#ifndef MORAY_KEY_KEY_H
#define MORAY_KEY_KEY_H

#include "dispatch/dispatch.h"

enum { MORAY_KEY_ALIGNMENT = 4 };

// What follows a key's header. Wiped or fresh memory has neither tag.
enum {
    MORAY_KEY_OWNS = 0x79726f6d,    // its schedules: this is the only kind that callers hold
    MORAY_KEY_BORROWS = 0x77726f62  // the rest of a struct moray_borrowed_key
};

// 16 bytes, so that the schedules keep malloc's alignment.
struct moray_key {
    uint32_t tag;
    uint16_t size;  // of the whole object
    struct moray_ladder ladder;
};

// How the raw layer gives a mode schedules that lie in the caller's memory, for one call.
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

// What checked flags ask of dispatch, in a process with this CPU and environment.
struct moray_wanted moray_wanted_by(moray_cipher cipher, unsigned flags, struct moray_cpu cpu);

// Sets a key, checking nothing. `size` is moray_key_size for the request. If the key is compiled,
// it still needs its code: see compiled.h.
//
// `ladder` is NULL, for dispatch to choose. Tests name their own, which serves the request's keying
// option and timing, and whose cap says which code may set it up.
void moray_key_set(moray_key *key, size_t size, const struct moray_ladder *ladder,
                   const struct moray_key_request *request);

static inline moray_status moray_check_key(const moray_key *key) {
    if (!key) {
        return MORAY_ERROR_NULL_POINTER;
    }
    if ((uintptr_t)key % MORAY_KEY_ALIGNMENT != 0) {
        return MORAY_ERROR_KEY_STORAGE_ALIGNMENT;
    }
    return key->tag == MORAY_KEY_OWNS ? MORAY_OK : MORAY_ERROR_KEY_NOT_SET;
}

// NULL unless the key is compiled.
static inline moray_compile_fn *moray_compiler_of(const moray_key *key) {
    return moray_widest(&key->ladder)->layout->compile;
}

static inline const struct moray_aead_kernel *moray_aead_kernel_of(const moray_key *key) {
    return moray_choose_aead_kernel(moray_this_cpu().traits, (enum moray_isa)key->ladder.max_isa);
}

// NULL if the key owns its schedules.
static inline const struct moray_borrowed_key *moray_borrowed(const moray_key *key) {
    return __builtin_expect(key->tag == MORAY_KEY_BORROWS, 0)
               ? (const struct moray_borrowed_key *)key
               : NULL;
}

static inline const void *moray_plain_schedule(const moray_key *key) {
    return moray_borrowed(key) ? moray_borrowed(key)->plain : key + 1;
}

// The schedule that one of the key's kernels reads.
static inline const void *moray_schedule(const moray_key *key, const struct moray_kernel *kernel) {
    const struct moray_borrowed_key *borrowed = moray_borrowed(key);
    if (borrowed) {
        return moray_is_derived(kernel->layout) ? borrowed->derived : borrowed->plain;
    }
    return (const uint8_t *)(key + 1) +
           moray_layout_offset(kernel->layout, (enum moray_timing)key->ladder.timing);
}

#endif
