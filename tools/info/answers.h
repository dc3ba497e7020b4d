// Known answers, on every kernel that this CPU runs. The boot disk shares them.
#ifndef INFO_ANSWERS_H
#define INFO_ANSWERS_H

#include "../../bench/cycles/kernels.h"

// Prints a line for each kernel, and says whether all were right. Each of `tables` may be NULL.
bool check_answers(const moray_tables *const tables[TABLE_KINDS]);

#endif
