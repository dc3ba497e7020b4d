#include "dispatch.h"

struct moray_ladder moray_choose_ladder(moray_cipher cipher, uint32_t traits,
                                        enum moray_isa max_isa) {
    struct moray_ladder ladder = {0};
    const struct moray_kernel *above = NULL;
    for (size_t index = 0; index < moray_kernel_count; index++) {
        const struct moray_kernel *kernel = &moray_kernels[index];
        const bool suits = kernel->cipher == cipher && kernel->isa <= max_isa &&
                           moray_kernel_runs_on(kernel, traits) && !(kernel->slow_on & traits);
        const bool follows = !above || (kernel->batch < above->batch &&
                                        kernel->layout == moray_plain_layout(above->layout));
        if (suits && follows) {
            ladder.rungs[ladder.count++] = (uint8_t)index;
            above = kernel;
        }
    }
    return ladder;
}

_Static_assert(MORAY_MAX_BATCH < 1 << MORAY_MAX_RUNGS, "each rung at least halves the batch");
