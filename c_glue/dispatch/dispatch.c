#include "dispatch.h"

// For any kind of row.
#define SUITS(row, traits, max_isa) \
    ((row)->isa <= (max_isa) && moray_cpu_has(traits, (row)->needs) && !((row)->slow_on & (traits)))

static bool serves(const struct moray_kernel *kernel, const struct moray_wanted *wanted,
                   uint32_t traits) {
    const bool has_timing =
        wanted->timing == moray_timing_of(kernel->constant_time) ||
        (kernel->beside_tables.pad_from > 0 && !(kernel->beside_tables.slow_on & traits));
    return has_timing && kernel->keyings & wanted->keying &&
           SUITS(kernel, traits, wanted->max_isa) &&
           !(wanted->plain_only && moray_is_derived(kernel->layout));
}

// Whether `kernel` can follow `above` in a key that so far holds `held`, and would ever be reached:
// `above` passes on fewer than its pad_from blocks.
static bool follows(const struct moray_kernel *kernel, const struct moray_kernel *above,
                    const struct moray_layout *held, enum moray_timing timing) {
    return kernel->batch < above->batch &&
           moray_pad_from(kernel, timing) < moray_pad_from(above, timing) &&
           moray_plain_layout(kernel->layout, timing) == moray_plain_layout(held, timing) &&
           (!moray_is_derived(kernel->layout) || !moray_is_derived(held) || kernel->layout == held);
}

// The dual-stream kernels do not reverse bytes.
static size_t choose_dual(const struct moray_wanted *wanted, const struct moray_layout *layout,
                          uint32_t traits) {
    const struct moray_registry *registry = moray_registry_of(wanted->cipher);
    const size_t count = wanted->cipher == MORAY_SERPENT_REVERSED ? 0 : registry->dual_count;
    for (size_t index = 0; index < count; index++) {
        const struct moray_dual_kernel *dual = &registry->duals[index];
        if (dual->layout == layout && SUITS(dual, traits, wanted->max_isa)) {
            return index;
        }
    }
    return MORAY_NO_DUAL;
}

struct moray_ladder moray_choose_ladder(const struct moray_wanted *wanted, uint32_t traits) {
    const struct moray_registry *registry = moray_registry_of(wanted->cipher);
    struct moray_ladder ladder = {.cipher = (uint8_t)wanted->cipher,
                                  .timing = (uint8_t)wanted->timing,
                                  .dual = MORAY_NO_DUAL,
                                  .max_isa = wanted->max_isa & 15};
    const struct moray_kernel *above = NULL;
    const struct moray_layout *held = NULL;
    for (size_t index = 0; index < registry->kernel_count; index++) {
        const struct moray_kernel *kernel = &registry->kernels[index];
        if (serves(kernel, wanted, traits) &&
            (!above || follows(kernel, above, held, wanted->timing)) &&
            (kernel->batch == 1 || ladder.count + 1 < MORAY_MAX_RUNGS)) {
            ladder.rungs[ladder.count++] = (uint8_t)index;
            held = above && moray_is_derived(held) ? held : kernel->layout;
            above = kernel;
            if (kernel->batch == 1) {
                ladder.dual = choose_dual(wanted, kernel->layout, traits) & 15;
                break;
            }
        }
    }
    return ladder;
}

moray_derive_fn *moray_choose_derive(moray_cipher cipher, const struct moray_kernel *kernel,
                                     const struct moray_layout *plain) {
    for (const struct moray_set_up *row = moray_registry_of(cipher)->set_ups; row->name; row++) {
        if (row->derived == kernel->layout && row->plain == plain && row->derive &&
            SUITS(row, kernel->needs, kernel->isa)) {
            return row->derive;
        }
    }
    return NULL;
}

struct moray_set_up_plan moray_plan_set_up(const struct moray_ladder *ladder, uint32_t traits) {
    const moray_cipher cipher = (moray_cipher)ladder->cipher;
    const struct moray_kernel *reader = moray_last_reader(ladder);
    const struct moray_layout *plain =
        moray_plain_layout(reader->layout, (enum moray_timing)ladder->timing);
    const struct moray_layout *to_derive = reader->layout == plain ? NULL : reader->layout;
    struct moray_set_up_plan plan = {plain->expand, NULL, plain->size};
    for (const struct moray_set_up *row = moray_registry_of(cipher)->set_ups; row->name; row++) {
        if (row->plain == plain && row->expand && (!row->derived || row->derived == to_derive) &&
            SUITS(row, traits, ladder->max_isa)) {
            plan.expand = row->expand;
            to_derive = row->derived ? NULL : to_derive;
            break;
        }
    }
    plan.derive = to_derive ? moray_choose_derive(cipher, reader, plain) : NULL;
    return plan;
}
