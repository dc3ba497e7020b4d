// Ladders for tests and benchmarks: what dispatch gives, and ones that run one row of the registry.
#ifndef TOOLS_SUPPORT_LADDERS_H
#define TOOLS_SUPPORT_LADDERS_H

#include "key/key.h"

static inline struct moray_ladder ladder_on(struct moray_cpu cpu, moray_cipher cipher,
                                            unsigned flags) {
    const struct moray_wanted wanted = moray_wanted_by(cipher, flags, cpu);
    struct moray_ladder ladder;
    moray_choose_ladder(&ladder, &wanted, cpu.traits);
    return ladder;
}

// Even a single block runs on the kernel. Its key is set up by its layout's own code.
static inline struct moray_ladder ladder_alone(moray_cipher cipher,
                                               const struct moray_kernel *kernel) {
    const struct moray_ladder ladder = {
        .cipher = (uint8_t)cipher,
        .timing = (uint8_t)moray_timing_of(kernel->constant_time),
        .count = 1,
        .rungs = {(uint8_t)(kernel - moray_registry_of(cipher)->kernels)},
        .dual = MORAY_NO_DUAL,
        .max_isa = 0,
    };
    return ladder;
}

static inline uint8_t first_reader(moray_cipher cipher, const struct moray_layout *layout,
                                   uint32_t traits, size_t max_batch) {
    const struct moray_kernel *kernels = moray_registry_of(cipher)->kernels;
    uint8_t row = 0;
    while (kernels[row].layout != layout || kernels[row].batch > max_batch ||
           !moray_cpu_has(traits, kernels[row].needs)) {
        row++;
    }
    return row;
}

// The dual-stream kernel, beside kernels that read its layouts and run wherever it does.
static inline struct moray_ladder ladder_beside(moray_cipher cipher,
                                                const struct moray_dual_kernel *dual) {
    const struct moray_registry *registry = moray_registry_of(cipher);
    const uint8_t narrowest = first_reader(cipher, dual->layout, dual->needs, 1);
    struct moray_ladder ladder = ladder_alone(cipher, &registry->kernels[narrowest]);
    ladder.dual = (size_t)(dual - registry->duals) & MORAY_NO_DUAL;
    if (dual->batch_layout) {
        ladder.rungs[0] = first_reader(cipher, dual->batch_layout, dual->needs, MORAY_MAX_BATCH);
        ladder.rungs[ladder.count++] = narrowest;
    }
    return ladder;
}

// The plain layout that a kernel's key has when it runs alone.
static inline const struct moray_layout *plain_layout_of(const struct moray_kernel *kernel) {
    return moray_plain_layout(kernel->layout, moray_timing_of(kernel->constant_time));
}

#endif
