#include "kernels.h"

#include "compiled.h"

const struct keying_option keying_options[KEYING_OPTIONS] = {
    {MORAY_KEYING_COMPILED, "compiled"}, {MORAY_KEYING_FULL, "full"},
    {MORAY_KEYING_PARTIAL, "partial"},   {MORAY_KEYING_MINIMAL, "minimal"},
    {MORAY_KEYING_ZERO, "zero"},         {MORAY_KEYING_ON_THE_FLY, "on-the-fly"},
};

bool runs_here(uint32_t needs) { return moray_cpu_has(moray_this_cpu().traits, needs); }

// A kernel of full keying may also stand in for compiled keying.
const struct keying_option *kernel_option(const struct moray_kernel *kernel) {
    for (size_t index = kernel->layout->compile ? 0 : 1; index < KEYING_OPTIONS; index++) {
        if (kernel->keyings & keying_options[index].flag) {
            return &keying_options[index];
        }
    }
    return NULL;
}

bool kernel_takes_tables(const struct moray_kernel *kernel) {
    return kernel_flags(kernel) & MORAY_KEYINGS_WITH_TABLES;
}

moray_status kernel_set_key(moray_key *key, moray_cipher cipher, const struct moray_kernel *kernel,
                            const uint8_t *bytes, size_t len, const moray_tables *tables) {
    const struct moray_ladder alone = {
        .cipher = (uint8_t)cipher,
        .dual = MORAY_NO_DUAL,
        .count = 1,
        .rungs = {(uint8_t)(kernel - moray_registry_of(cipher)->kernels)},
    };
    const unsigned flags =
        kernel_flags(kernel) | timing_flag(moray_kernel_is_constant_time(kernel));
    const struct moray_key_request request = {cipher, bytes, len, flags, tables};
    moray_key_set(key, moray_key_size(cipher, request.flags), alone, &request);
    return kernel->layout->compile ? moray_key_compile(key) : MORAY_OK;
}

const void *write_layout(void *plain, const struct moray_layout *layout, const uint8_t *bytes,
                         size_t len) {
    void *own = (uint8_t *)plain + moray_layout_offset(layout);
    moray_plain_layout(layout)->expand(plain, bytes, len, NULL);
    if (layout->derive) {
        layout->derive(own, plain);
    }
    return own;
}

void fill_randomly(uint8_t *bytes, size_t len) {
    static uint32_t state = 1;
    for (size_t at = 0; at < len; at++) {
        state = state * 1664525 + 1013904223;
        bytes[at] = (uint8_t)(state >> 24);
    }
}
