// modes-static: every mode on each row of the registries that the CPU can run, and then by flags.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "modes.h"
#include "registry/aead.h"
#include "tools/support/kernels.h"

static union key_storage keys[2];

static const struct moray_kernel *kernel_with(const struct moray_registry *registry,
                                              const struct moray_layout *layout) {
    const struct moray_kernel *kernel = registry->kernels;
    while (!runs_here(kernel->needs) || kernel->layout != layout) {
        kernel++;
    }
    return kernel;
}

// A dual-stream kernel reads the schedule of a key's narrowest kernel.
static void add_dual(struct moray_ladder *ladder, const struct moray_registry *registry,
                     size_t dual) {
    const struct moray_kernel *narrowest = kernel_with(registry, registry->duals[dual].layout);
    ladder->dual = (uint8_t)dual;
    if (registry->duals[dual].derived) {
        ladder->rungs[ladder->count++] = (uint8_t)(narrowest - registry->kernels);
    }
}

static void print_on(moray_cipher cipher, const char *name, const struct moray_kernel *kernel,
                     size_t dual) {
    for (size_t n = 0; n < 2; n++) {
        require(kernel_set_key(&keys[n].key, cipher, kernel, key_bytes[n], key_lengths[n], NULL));
        if (dual != MORAY_NO_DUAL) {
            add_dual(&keys[n].key.ladder, moray_registry_of(cipher), dual);
        }
    }
    print_modes(cipher, name, &keys[0].key, &keys[1].key);
    moray_key_wipe(&keys[0].key);
    moray_key_wipe(&keys[1].key);
}

// `derive` may be NULL.
static void print_schedule(const char *kernel, const struct moray_layout *layout, const char *name,
                           moray_expand_fn *expand, moray_derive_fn *derive) {
    uint8_t *schedule = keys[0].bytes;
    memset(schedule, 0, sizeof keys[0]);
    expand(schedule, key_bytes[0], KEY_BYTES, NULL);
    if (derive) {
        derive(schedule + moray_layout_offset(layout), schedule);
    }
    printf("%s-of-%s %s %08" PRIx32 "\n", layout->plain ? "derived" : "plain", kernel, name,
           digest(schedule, sizeof keys[0], 0));
}

// A key gets only the fastest code that writes its layouts, so these are called directly.
static void print_schedules(const struct moray_kernel *kernel) {
    for (const struct moray_layout *layout = kernel->layout; layout; layout = layout->plain) {
        print_schedule(kernel->name, layout, "baseline", moray_plain_layout(layout)->expand,
                       layout->derive);
        for (size_t index = 0; index < layout->set_up_count; index++) {
            const struct moray_set_up *set_up = &layout->set_ups[index];
            if (runs_here(set_up->needs)) {
                print_schedule(kernel->name, layout, set_up->name, set_up->expand, NULL);
            }
        }
    }
}

// No cap reaches a row that a faster one of its level hides, so these are called directly.
static void print_aead(const struct moray_aead_kernel *kernel) {
    enum { BLOCKS = 71 };
    uint8_t text[BLOCKS * MORAY_BLOCK_SIZE];
    uint8_t steps[(MORAY_OCB_RUN_LOG2 + 1) * MORAY_BLOCK_SIZE];
    struct moray_ghash ghash = {.key = "the hash's key"};
    struct moray_ocb_walk walk = {.offset = "an offset"};
    fill(text, sizeof text);
    fill(steps, sizeof steps);
    kernel->ocb_summing_input(&walk, text, text, BLOCKS, 3, steps);
    kernel->ocb_summing_output(&walk, text, text, BLOCKS, MORAY_OCB_RUN - 5, steps);
    kernel->ghash(&ghash, text, BLOCKS);
    printf("aead %s ocb=%08" PRIx32 " ghash=%08" PRIx32 "\n", kernel->name,
           digest(&walk, sizeof walk, 0), digest(ghash.hash, sizeof ghash.hash, 0));
}

int main(void) {
    for (moray_cipher cipher = MORAY_TWOFISH; cipher <= MORAY_SERPENT; cipher++) {
        const struct moray_registry *registry = moray_registry_of(cipher);
        for (size_t index = 0; index < registry->kernel_count; index++) {
            const struct moray_kernel *kernel = &registry->kernels[index];
            if (runs_here(kernel->needs)) {
                print_schedules(kernel);
                print_on(cipher, kernel->name, kernel, MORAY_NO_DUAL);
            }
        }
        for (size_t index = 0; index < registry->dual_count; index++) {
            const struct moray_dual_kernel *dual = &registry->duals[index];
            if (runs_here(dual->needs)) {
                const struct moray_layout *widest = dual->derived ? dual->derived : dual->layout;
                print_on(cipher, dual->name, kernel_with(registry, widest), index);
            }
        }
    }
    for (size_t index = 0; index < moray_aead_registry.kernel_count; index++) {
        if (runs_here(moray_aead_registry.kernels[index].needs)) {
            print_aead(&moray_aead_registry.kernels[index]);
        }
    }
    print_modes_by_flags();
}
