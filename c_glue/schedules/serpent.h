// Serpent's plain schedule. asm/serpent/schedule.inc mirrors it.
//
// These are not quite the paper's subkeys. They supply the S(0) that every S-box circuit leaves
// out. And subkeys 1 to 31 go in before the linear transform's last two rotations, where the XOR
// does not lengthen the critical path, so their words 0 and 2 are stored rotated back.
#ifndef MORAY_SCHEDULES_SERPENT_H
#define MORAY_SCHEDULES_SERPENT_H

#include "base/bytes.h"
#include "gen/serpent_tables.h"
#include "registry/registry.h"

enum { SERPENT_ROUNDS = 32 };

struct serpent_schedule {
    uint32_t subkeys[SERPENT_ROUNDS + 1][4];
};

_Static_assert(sizeof(struct serpent_schedule) == 528, "hosts' contexts have no spare byte");

// `x` comes from the key schedule's circuit, and so is the paper's subkey without that S(0).
static ALWAYS_INLINE void serpent_store_subkey(struct serpent_schedule *schedule, size_t index,
                                               const uint32_t x[4]) {
    const bool rotated = index > 0 && index < SERPENT_ROUNDS;
    const uint32_t *correction = serpent_subkey_correction[index];
    uint32_t *subkey = schedule->subkeys[index];
    subkey[0] = (rotated ? rotate_right(x[0], 5) : x[0]) ^ correction[0];
    subkey[1] = x[1] ^ correction[1];
    subkey[2] = (rotated ? rotate_right(x[2], 22) : x[2]) ^ correction[2];
    subkey[3] = x[3] ^ correction[3];
}

moray_expand_fn moray_serpent_expand;

#endif
