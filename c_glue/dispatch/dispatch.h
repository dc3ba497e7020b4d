// Which kernels a key gets.
#ifndef MORAY_DISPATCH_H
#define MORAY_DISPATCH_H

#include "registry/registry.h"

enum { MORAY_MAX_RUNGS = 6, MORAY_NO_DUAL = 0xff };

// Kernels from wide to narrow, as indices into the cipher's registry. A call steps down the ladder
// with the blocks that do not fill a batch. The rungs share one plain schedule, and at most one
// derived from it.
struct moray_ladder {
    uint8_t cipher;
    uint8_t dual;  // the dual-stream kernel, or MORAY_NO_DUAL
    uint8_t count;
    uint8_t rungs[MORAY_MAX_RUNGS];
    uint8_t max_isa;  // the cap that it was chosen under, or 0 if it was put together by hand
};

// A pure function, so that it can be tested for any CPU. It ends with a kernel of batch 1.
// `wanted` is as for moray_kernel_serves, and some kernel of the cipher must serve it.
struct moray_ladder moray_choose_ladder(moray_cipher cipher, unsigned wanted, uint32_t traits,
                                        enum moray_isa max_isa);

// The first of the layout's set-ups that suits the CPU, or NULL.
moray_expand_fn *moray_choose_set_up(const struct moray_layout *layout, uint32_t traits,
                                     enum moray_isa max_isa);

// The code that writes a layout: `expand`, and then `derive` unless that is NULL.
struct moray_writers {
    moray_expand_fn *expand;
    moray_derive_fn *derive;
};

// The fastest for the CPU. With no traits, they are the layout's own.
struct moray_writers moray_choose_writers(const struct moray_layout *layout, uint32_t traits,
                                          enum moray_isa max_isa);

static inline const struct moray_kernel *moray_ladder_rung(const struct moray_ladder *ladder,
                                                           size_t rung) {
    return &moray_registry_of((moray_cipher)ladder->cipher)->kernels[ladder->rungs[rung]];
}

// The layout that its key must hold: the derived one, if any rung has one.
static inline const struct moray_layout *moray_ladder_layout(const struct moray_ladder *ladder) {
    const struct moray_layout *layout = moray_ladder_rung(ladder, 0)->layout;
    for (size_t rung = 1; rung < ladder->count && !layout->derive; rung++) {
        layout = moray_ladder_rung(ladder, rung)->layout;
    }
    return layout;
}

// NULL if it has none.
static inline const struct moray_dual_kernel *moray_ladder_dual(const struct moray_ladder *ladder) {
    const struct moray_registry *registry = moray_registry_of((moray_cipher)ladder->cipher);
    return ladder->dual == MORAY_NO_DUAL ? NULL : &registry->duals[ladder->dual];
}

#endif
