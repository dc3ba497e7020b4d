// Twofish's plain schedule: the papers' full keying. asm/schedules.inc mirrors it.
#ifndef MORAY_SCHEDULES_TWOFISH_H
#define MORAY_SCHEDULES_TWOFISH_H

#include "registry.h"

enum { TWOFISH_ROUNDS = 16, TWOFISH_SUBKEYS = 40 };

struct twofish_schedule {
    uint32_t subkeys[TWOFISH_SUBKEYS];  // four for the input, four for the output, two a round
    uint32_t tables[4][256];            // each key-dependent S-box, times its column of MDS
};

_Static_assert(sizeof(struct twofish_schedule) == 4256, "hosts' contexts have no spare byte");

moray_expand_fn moray_twofish_expand;

#endif
