// The checks. Each returns the first fault that it finds in a call, or nothing.
#pragma once

#include <gtest/gtest.h>

#include "checks/probes/call.h"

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

// Fails the test at each fault. A call that does not claim constant time is spared that check.
inline void expect_sound(Check *check, const Calls &calls) {
    for (const Call &call : calls) {
        if (check != check_constant_time || call.constant_time) {
            const std::string fault = check(call);
            EXPECT_TRUE(fault.empty()) << call.name << ' ' << fault;
        }
    }
}
