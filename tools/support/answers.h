// Known answers, on every kernel that this CPU runs. The boot disk shares them.
#ifndef SUPPORT_ANSWERS_H
#define SUPPORT_ANSWERS_H

#include "kernels.h"

// Prints a line for each kernel, and says whether all were right. Each of `tables` may be NULL.
bool check_answers(const moray_tables *const tables[TABLE_KINDS]);

// Prints a kernel's name, so that it is there if the kernel crashes. If the CPU cannot run it, ends
// the line and returns false.
bool begin_self_test(const char *name, uint32_t needs);

#endif
