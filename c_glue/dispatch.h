// Which kernels a key gets.
#ifndef MORAY_DISPATCH_H
#define MORAY_DISPATCH_H

#include "registry.h"

enum { MORAY_MAX_RUNGS = 7 };

// Kernels from wide to narrow, as indices into the registry. A call steps down the ladder with the
// blocks that do not fill a batch. Only the first rung may have a derived schedule.
struct moray_ladder {
    uint8_t count;
    uint8_t rungs[MORAY_MAX_RUNGS];
};

// A pure function, so that it can be tested for any CPU. It ends with a kernel of batch 1.
struct moray_ladder moray_choose_ladder(moray_cipher cipher, uint32_t traits,
                                        enum moray_isa max_isa);

#endif
