#include "dispatch.h"

// For any kind of row.
#define SUITS(row, traits, max_isa) \
    ((row)->isa <= (max_isa) && moray_cpu_has(traits, (row)->needs) && !((row)->slow_on & (traits)))

static uint8_t choose_dual(const struct moray_registry *registry, const struct moray_layout *layout,
                           uint32_t traits, enum moray_isa max_isa) {
    for (size_t index = 0; index < registry->dual_count; index++) {
        const struct moray_dual_kernel *dual = &registry->duals[index];
        if (dual->layout == layout && SUITS(dual, traits, max_isa)) {
            return (uint8_t)index;
        }
    }
    return MORAY_NO_DUAL;
}

// Whether `kernel` can follow `above` in a key that so far holds `held`, and would ever be reached:
// `above` passes on fewer than its pad_from blocks.
static bool follows(const struct moray_kernel *kernel, const struct moray_kernel *above,
                    const struct moray_layout *held) {
    return kernel->batch < above->batch && kernel->pad_from < above->pad_from &&
           moray_plain_layout(kernel->layout) == moray_plain_layout(held) &&
           (!kernel->layout->derive || !held->derive || kernel->layout == held);
}

struct moray_ladder moray_choose_ladder(moray_cipher cipher, unsigned wanted, uint32_t traits,
                                        enum moray_isa max_isa) {
    const struct moray_registry *registry = moray_registry_of(cipher);
    struct moray_ladder ladder = {
        .cipher = (uint8_t)cipher, .dual = MORAY_NO_DUAL, .max_isa = (uint8_t)max_isa};
    const struct moray_kernel *above = NULL;
    const struct moray_layout *held = NULL;
    for (size_t index = 0; index < registry->kernel_count; index++) {
        const struct moray_kernel *kernel = &registry->kernels[index];
        if (SUITS(kernel, traits, max_isa) && moray_kernel_serves(kernel, wanted) &&
            (!above || follows(kernel, above, held)) &&
            (kernel->batch == 1 || ladder.count + 1 < MORAY_MAX_RUNGS)) {
            ladder.rungs[ladder.count++] = (uint8_t)index;
            held = above && held->derive ? held : kernel->layout;
            above = kernel;
            if (kernel->batch == 1) {
                ladder.dual = choose_dual(registry, kernel->layout, traits, max_isa);
                break;
            }
        }
    }
    return ladder;
}

moray_expand_fn *moray_choose_set_up(const struct moray_layout *layout, uint32_t traits,
                                     enum moray_isa max_isa) {
    for (size_t index = 0; index < layout->set_up_count; index++) {
        if (SUITS(&layout->set_ups[index], traits, max_isa)) {
            return layout->set_ups[index].expand;
        }
    }
    return NULL;
}

struct moray_writers moray_choose_writers(const struct moray_layout *layout, uint32_t traits,
                                          enum moray_isa max_isa) {
    moray_expand_fn *whole = layout->plain ? moray_choose_set_up(layout, traits, max_isa) : NULL;
    if (whole) {
        return (struct moray_writers){whole, NULL};
    }
    const struct moray_layout *plain = moray_plain_layout(layout);
    moray_expand_fn *faster = moray_choose_set_up(plain, traits, max_isa);
    return (struct moray_writers){faster ? faster : plain->expand, layout->derive};
}
