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
    const unsigned flags = kernel_flags(kernel) | timing_flag(kernel->constant_time);
    const struct moray_key_request request = {cipher, bytes, len, flags, tables};
    const struct moray_ladder ladder = ladder_alone(cipher, kernel);
    moray_key_set(key, moray_key_size(cipher, flags), &ladder, &request);
    return kernel->layout->compile ? moray_key_compile(key) : MORAY_OK;
}

void dual_set_key(moray_key *key, moray_cipher cipher, const struct moray_dual_kernel *dual,
                  const uint8_t *bytes, size_t len) {
    const unsigned flags = timing_flag(dual->constant_time);
    const struct moray_key_request request = {cipher, bytes, len, flags, NULL};
    const struct moray_ladder ladder = ladder_beside(cipher, dual);
    moray_key_set(key, moray_key_size(cipher, flags), &ladder, &request);
}

void fill_randomly(uint8_t *bytes, size_t len) {
    static uint32_t state = 1;
    for (size_t at = 0; at < len; at++) {
        state = state * 1664525 + 1013904223;
        bytes[at] = (uint8_t)(state >> 24);
    }
}
