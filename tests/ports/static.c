// modes-static: every mode on each row of the registries that the CPU can run, and then by flags.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "modes.h"
#include "registry/aead.h"
#include "tools/support/kernels.h"

static union key_storage keys[2];

static void print_on_keys(moray_cipher cipher, const char *name) {
    print_modes(cipher, name, &keys[0].key, &keys[1].key);
    moray_key_wipe(&keys[0].key);
    moray_key_wipe(&keys[1].key);
}

static void print_kernel(moray_cipher cipher, const struct moray_kernel *kernel) {
    for (size_t n = 0; n < 2; n++) {
        require(kernel_set_key(&keys[n].key, cipher, kernel, key_bytes[n], key_lengths[n], NULL));
    }
    print_on_keys(cipher, kernel->name);
}

static void print_dual(moray_cipher cipher, const struct moray_dual_kernel *dual) {
    for (size_t n = 0; n < 2; n++) {
        dual_set_key(&keys[n].key, cipher, dual, key_bytes[n], key_lengths[n]);
    }
    print_on_keys(cipher, dual->name);
}

// A key gets only the fastest code that writes its schedules, so each row is called directly.
static void print_set_up(const struct moray_set_up *row) {
    uint8_t *schedule = keys[0].bytes;
    memset(schedule, 0, sizeof keys[0]);
    (row->expand ? row->expand : row->plain->expand)(schedule, key_bytes[0], KEY_BYTES, NULL);
    if (row->derive) {
        row->derive(schedule + row->plain->size, schedule);
    }
    // Rows write different schedules, so each is a group of its own.
    printf("%s %s %08" PRIx32 "\n", row->name, row->name, digest(schedule, sizeof keys[0], 0));
}

// No cap reaches a row that a faster one of its level hides, so these are called directly.
static void print_aead(const struct moray_aead_kernel *kernel) {
    enum { BLOCKS = 71 };
    uint8_t text[BLOCKS * MORAY_BLOCK_SIZE];
    uint8_t steps[(MORAY_OCB_RUN_LOG2 + 1) * MORAY_BLOCK_SIZE];
    struct moray_ghash ghash = {.key = "the hash's key"};
    struct moray_ocb_state state = {.offset = "an offset"};
    fill(text, sizeof text);
    fill(steps, sizeof steps);
    kernel->ocb_summing_input(&state, text, text, BLOCKS, 3, steps);
    kernel->ocb_summing_output(&state, text, text, BLOCKS, MORAY_OCB_RUN - 5, steps);
    kernel->ghash(&ghash, text, BLOCKS);
    printf("aead %s ocb=%08" PRIx32 " ghash=%08" PRIx32 "\n", kernel->name,
           digest(&state, sizeof state, 0), digest(ghash.hash, sizeof ghash.hash, 0));
}

int main(void) {
    for (moray_cipher cipher = MORAY_TWOFISH; cipher <= MORAY_SERPENT; cipher++) {
        const struct moray_registry *registry = moray_registry_of(cipher);
        for (size_t index = 0; index < registry->kernel_count; index++) {
            const struct moray_kernel *kernel = &registry->kernels[index];
            if (runs_here(kernel->needs)) {
                print_kernel(cipher, kernel);
            }
        }
        for (size_t index = 0; index < registry->dual_count; index++) {
            const struct moray_dual_kernel *dual = &registry->duals[index];
            if (runs_here(dual->needs)) {
                print_dual(cipher, dual);
            }
        }
        for (const struct moray_set_up *row = registry->set_ups; row->name; row++) {
            if (runs_here(row->needs)) {
                print_set_up(row);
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
