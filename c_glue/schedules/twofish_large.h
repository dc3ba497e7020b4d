// The papers' large tables. asm/twofish/schedules.inc mirrors them.
#ifndef MORAY_SCHEDULES_TWOFISH_LARGE_H
#define MORAY_SCHEDULES_TWOFISH_LARGE_H

#include "moray.h"

typedef uint32_t twofish_finished_tables[256][256][256];

struct moray_tables {
    uint32_t kind;
    uint32_t unused[3];  // keeps malloc's alignment for the rest

    // [first][second][key][x] is q_second(q_first(x) ^ key).
    uint8_t two_layers[2][2][256][256];

    // With 256 MiB only. [byte][s1][s0] is full keying's table for that byte of a 128-bit key's S.
    twofish_finished_tables finished[];
};

static inline size_t moray_tables_size(moray_tables_kind kind) {
    return sizeof(moray_tables) +
           (kind == MORAY_TABLES_256_MIB ? 4 * sizeof(twofish_finished_tables) : 0);
}

// `tables` has moray_tables_size bytes.
void moray_tables_fill(moray_tables *tables, moray_tables_kind kind);

#endif
