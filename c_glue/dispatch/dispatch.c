#include "dispatch.h"

// For any kind of row.
#define SUITS(row, traits, max_isa) \
    (!(((row)->needs & ~(traits)) | ((row)->slow_on & (traits))) && (row)->isa <= (max_isa))

static bool has_timing(const struct moray_kernel *kernel, enum moray_timing timing,
                       uint32_t traits) {
    return timing == moray_timing_of(kernel->constant_time) ||
           (kernel->beside_tables.pad_from > 0 && !(kernel->beside_tables.slow_on & traits));
}

// Whether a call would ever get past `above` to `kernel`, and one key can hold what both read. A
// test shows that no CPU's ladder has two derived layouts with a plain one between them.
static bool follows(const struct moray_kernel *kernel, const struct moray_kernel *above,
                    enum moray_timing timing) {
    return moray_pad_from(kernel, timing) < moray_pad_from(above, timing) &&
           (kernel->layout == above->layout || kernel->layout == above->layout->plain[timing] ||
            kernel->layout->plain[timing] == above->layout);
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

void moray_choose_ladder(struct moray_ladder *restrict ladder, const struct moray_wanted *wanted,
                         uint32_t traits) {
    const struct moray_registry *registry = moray_registry_of(wanted->cipher);
    *ladder = (struct moray_ladder){.cipher = (uint8_t)wanted->cipher,
                                    .timing = (uint8_t)wanted->timing,
                                    .max_isa = wanted->max_isa & 15};
    const struct moray_wanted want = *wanted;
    const struct moray_kernel *above = NULL;
    size_t batch = SIZE_MAX;
    size_t count = 0;
    for (size_t index = 0; index < registry->kernel_count; index++) {
        const struct moray_kernel *kernel = &registry->kernels[index];
        if (SUITS(kernel, traits, want.max_isa) && kernel->batch < batch &&
            kernel->keyings & want.keying && has_timing(kernel, want.timing, traits) &&
            !(want.plain_only && moray_is_derived(kernel->layout)) &&
            (!above || follows(kernel, above, want.timing)) &&
            (count + 1 < MORAY_MAX_RUNGS || kernel->batch == 1)) {
            ladder->rungs[count++] = (uint8_t)index;
            above = kernel;
            batch = kernel->batch;
            if (batch == 1) {
                break;
            }
        }
    }
    ladder->count = (uint8_t)count;
    ladder->dual = choose_dual(wanted, moray_narrowest(ladder)->layout, traits) & 15;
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
