#include "cpu_name.h"

#if defined __x86_64__ || defined __i386__

#include <cpuid.h>
#include <stdio.h>

#include "cpu/cpu.h"

const char *cpu_name(void) {
    // The vendor's name stands until the brand, which a Pentium lacks, overwrites it.
    unsigned words[13] = {0};  // 48 characters and a terminator
    unsigned unused;
    __get_cpuid(0, &unused, &words[0], &words[2], &words[1]);
    for (size_t leaf = 0; leaf < 3; leaf++) {
        unsigned *part = &words[4 * leaf];
        __get_cpuid(0x80000002 + (unsigned)leaf, part, part + 1, part + 2, part + 3);
    }
    char *brand = (char *)words;
    for (size_t end = 48; end > 0 && brand[end - 1] <= ' '; end--) {
        brand[end - 1] = '\0';
    }
    while (*brand == ' ') {
        brand++;
    }

    // Virtual machines often hide the model's name, but not its numbers.
    unsigned signature = 0;
    __get_cpuid(1, &signature, &unused, &unused, &unused);
    static char name[80];
    (void)snprintf(name, sizeof name, "%s (family %u, model %u)", brand,
                   moray_cpu_family(signature), moray_cpu_model(signature));
    return name;
}

#else

const char *cpu_name(void) { return "not an x86"; }

#endif
