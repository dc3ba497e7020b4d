// The checks. Each returns the first fault that it finds in a call, or nothing.
#pragma once

#include "checks/call.h"

using Check = std::string(const Call &call);

// The call keeps what its convention says it keeps, and depends on nothing but its arguments.
Check check_convention;

// No register and no byte of dead stack depends on a secret afterwards.
Check check_residue;

// No branch or address depends on a secret.
Check check_constant_time;

// A signal at any instruction can unwind to the caller, and may use the stack below.
Check check_interruptions;

inline constexpr std::array kChecks = {check_convention, check_residue, check_constant_time,
                                       check_interruptions};
