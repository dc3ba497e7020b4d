// What a call leaves behind on the stack.
#pragma once

#include "tools/support/job.h"

// Runs the work on a painted stack, always at one address and from the same registers. Returns the
// stack from the deepest disturbed byte up.
Bytes dead_stack(const std::function<void()> &work);

// How many of those bytes are the work's own.
std::size_t stack_used(const std::function<void()> &work);
