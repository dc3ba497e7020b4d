#define _GNU_SOURCE  // for secure_getenv, which set-user-ID programs see as unset

#include <stdlib.h>
#include <string.h>

#include "cpu.h"

enum moray_isa moray_environment_max_isa(void) {
    static const char names[][sizeof "portable"] = {
        [MORAY_ISA_PORTABLE] = "portable", [MORAY_ISA_SCALAR] = "scalar", [MORAY_ISA_MMX] = "mmx",
        [MORAY_ISA_SSE2] = "sse2",         [MORAY_ISA_SSSE3] = "ssse3",   [MORAY_ISA_AVX2] = "avx2",
        [MORAY_ISA_AVX512] = "avx512"};

    const char *value = secure_getenv("MORAY_MAX_ISA");
    for (enum moray_isa isa = MORAY_ISA_PORTABLE; value && isa <= MORAY_ISA_HIGHEST; isa++) {
        if (strcmp(value, names[isa]) == 0) {
            return isa;
        }
    }
    return MORAY_ISA_HIGHEST;
}
