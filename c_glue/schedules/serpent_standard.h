// Between Serpent's plain schedule and the paper's subkeys, for MORAY_RAW_STANDARD_SCHEDULE.
#ifndef MORAY_SCHEDULES_SERPENT_STANDARD_H
#define MORAY_SCHEDULES_SERPENT_STANDARD_H

#include "base/avx2.h"

// This one may work in place.
void moray_serpent_to_standard(void *standard, const void *plain);

void moray_serpent_from_standard(void *plain, const void *standard);

#if AVX2_IN_C && defined __x86_64__
void moray_serpent_from_standard_by_avx2(void *plain, const void *standard);
#endif

#endif
