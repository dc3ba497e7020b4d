// Serpent's plain schedule. asm/schedules.inc mirrors it.
//
// These are not quite the paper's subkeys. They supply the S(0) that every S-box circuit leaves
// out. And subkeys 1 to 31 go in before the linear transform's last two rotations, where the XOR
// does not lengthen the critical path, so their words 0 and 2 are stored rotated back.
#ifndef MORAY_SCHEDULES_SERPENT_H
#define MORAY_SCHEDULES_SERPENT_H

#include "registry.h"

enum { SERPENT_ROUNDS = 32 };

struct serpent_schedule {
    uint32_t subkeys[SERPENT_ROUNDS + 1][4];
};

_Static_assert(sizeof(struct serpent_schedule) == 528, "hosts' contexts have no spare byte");

moray_expand_fn moray_serpent_expand;

#endif
