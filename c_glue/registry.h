// The kernels, and the schedules that they read. Dispatch, tests and benchmarks all start here.
#ifndef MORAY_REGISTRY_H
#define MORAY_REGISTRY_H

#include <stdbool.h>

#include "cpu.h"
#include "moray.h"

enum { MORAY_MAX_KEY_BYTES = 32, MORAY_MAX_BATCH = 32 };

enum moray_direction { MORAY_ENCRYPT, MORAY_DECRYPT };

// A kernel's entry points check nothing. `blocks` is a positive multiple of its batch, `schedule`
// is aligned to 4, and `out` is `in` or clear of it. `chain` is the IV, counter or encrypted tweak
// of the first block, and is left as that of the block after the last.
typedef void moray_blocks_fn(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks);
typedef void moray_chained_fn(const void *schedule, uint8_t *out, const uint8_t *in, size_t blocks,
                              uint8_t chain[16]);

// `len` is 1 to MORAY_MAX_KEY_BYTES, and `bytes` may overlap `schedule`.
typedef void moray_expand_fn(void *schedule, const uint8_t *bytes, size_t len);
typedef void moray_derive_fn(void *derived, const void *plain);

// A plain schedule is expanded from the key's bytes. Any other is derived from a plain one, and
// lies after it in the key object.
struct moray_layout {
    size_t size;
    bool constant_time;  // of `expand` or `derive`
    moray_expand_fn *expand;
    const struct moray_layout *plain;
    moray_derive_fn *derive;
};

struct moray_kernel {
    const char *name;
    moray_cipher cipher;
    enum moray_isa isa;
    uint32_t needs;    // CPU traits without which it cannot run
    uint32_t slow_on;  // CPU traits with which the next kernel is faster
    size_t batch;      // blocks at a time: a power of two, at most MORAY_MAX_BATCH
    size_t pad_from;   // the fewest blocks for which a padded batch beats the narrower kernels
    const struct moray_layout *layout;
    bool constant_time;
    moray_blocks_fn *ecb[2];  // by direction

    // Fused modes. Where one is NULL, the mode's C code runs over `ecb`.
    moray_chained_fn *cbc[2];
    moray_chained_fn *ctr;
    moray_chained_fn *xts[2];
};

// Each cipher's kernels are listed fastest first.
extern const struct moray_kernel moray_kernels[];
extern const size_t moray_kernel_count;

static inline bool moray_kernel_runs_on(const struct moray_kernel *kernel, uint32_t traits) {
    return (kernel->needs & traits) == kernel->needs;
}

static inline const struct moray_layout *moray_plain_layout(const struct moray_layout *layout) {
    return layout->plain ? layout->plain : layout;
}

static inline size_t moray_layout_offset(const struct moray_layout *layout) {
    return layout->plain ? layout->plain->size : 0;
}

#endif
