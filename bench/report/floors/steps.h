// Lists the instructions that a call runs, by stepping through it with the trap flag.
#ifndef FLOORS_STEPS_H
#define FLOORS_STEPS_H

#include "bench/cycles/counter.h"

// Writes 16 bytes to standard output for each instruction: its own, and some that follow.
void write_steps(work_fn *work, const void *argument);

#endif
