// The registry's kernels, as the harness and the boot disk use them.
#ifndef SUPPORT_KERNELS_H
#define SUPPORT_KERNELS_H

#include "key/key.h"
#include "tools/support/ladders.h"

enum { KEY_LENGTHS = 3, TABLE_KINDS = 2, KEYING_OPTIONS = 6 };

static inline size_t key_length(size_t index) { return 16 + 8 * index; }

static inline moray_tables_kind tables_kind(size_t index) {
    return index ? MORAY_TABLES_256_MIB : MORAY_TABLES_256_KIB;
}

// From the most work at set-up to the least.
extern const struct keying_option {
    unsigned flag;
    const char *name;
} keying_options[KEYING_OPTIONS];

union key_storage {
    _Alignas(64) uint8_t bytes[MORAY_KEY_MAX_SIZE];
    moray_key key;
};

bool runs_here(uint32_t needs);

// The option that a kernel was written for, or NULL if it serves only keys that have none.
const struct keying_option *kernel_option(const struct moray_kernel *kernel);

static inline unsigned kernel_flags(const struct moray_kernel *kernel) {
    const struct keying_option *option = kernel_option(kernel);
    return option ? option->flag : 0;
}

static inline unsigned timing_flag(bool constant_time) {
    return constant_time ? MORAY_CONSTANT_TIME : MORAY_VARIABLE_TIME;
}

bool kernel_takes_tables(const struct moray_kernel *kernel);

// Sets a key that runs on this kernel alone, with its code if it needs any. moray_key_wipe ends it.
moray_status kernel_set_key(moray_key *key, moray_cipher cipher, const struct moray_kernel *kernel,
                            const uint8_t *bytes, size_t len, const moray_tables *tables);

// The same for a dual-stream kernel, beside kernels that read its layouts.
void dual_set_key(moray_key *key, moray_cipher cipher, const struct moray_dual_kernel *dual,
                  const uint8_t *bytes, size_t len);

// The object's bytes, and those of any code that it owns.
static inline size_t key_memory(const moray_key *key) {
    return key->size + (moray_compiler_of(key) ? MORAY_CODE_SIZE : 0U);
}

// The next bytes of a fixed pseudo-random sequence.
void fill_randomly(uint8_t *bytes, size_t len);

#endif
