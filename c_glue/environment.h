// The values of MORAY_MAX_ISA, for the library and for programs that report on it.
#ifndef MORAY_ENVIRONMENT_H
#define MORAY_ENVIRONMENT_H

#include "cpu/cpu.h"

const char *moray_isa_name(enum moray_isa isa);

// NULL if the variable is not set, or if the program is set-user-ID.
const char *moray_environment_value(void);

#endif
