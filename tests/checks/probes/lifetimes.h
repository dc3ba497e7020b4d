// Whole lives of a key, in C that link-time optimisation joins with the library. The compiler then
// sees that nothing reads the key after it is wiped, and may drop a wipe that is only a store.
#ifndef MORAY_CHECKS_LIFETIMES_H
#define MORAY_CHECKS_LIFETIMES_H

#include <stdbool.h>

#include "moray.h"

// This file is compiled as the library is.
bool library_is_from_clang(void);

// Each encrypts one block under a Serpent key of 32 bytes.
void use_key_on_stack_and_wipe(const uint8_t *bytes, uint8_t *block);
void use_key_on_stack_and_memset(const uint8_t *bytes, uint8_t *block);

// Leaves in `address` where the key was.
void use_key_on_heap_and_free(const uint8_t *bytes, uint8_t *block, uintptr_t *address);

#endif
