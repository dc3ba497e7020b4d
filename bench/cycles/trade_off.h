// What each of Twofish's keying options costs through the public API, and when it is the best.
#ifndef CYCLES_TRADE_OFF_H
#define CYCLES_TRADE_OFF_H

#include "trust.h"

// Measures and prints the options that go with `flags`, which is 0 or MORAY_CONSTANT_TIME. `trust`
// starts as zeros. Returns why one of them is missing, or NULL.
const char *show_trade_off(struct trust *trust, unsigned rounds, unsigned flags);

#endif
