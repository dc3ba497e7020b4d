#ifndef SUPPORT_AEAD_ANSWERS_H
#define SUPPORT_AEAD_ANSWERS_H

#include <stdbool.h>

// Tests each kernel of GHASH and OCB that the CPU can run, and prints a line for each.
bool check_aead_answers(void);

#endif
