// Runs that differ in nothing but their secrets must take the same steps: the same instructions,
// with the same values in the registers that form addresses and in the flags that branches test.
#include <algorithm>

#include "checks/probes/checks.h"
#include "checks/probes/place.h"
#include "checks/probes/probe.h"
#include "checks/probes/trace.h"
#include "support/stepping.h"

namespace {

struct Step {
    Word address;
    Word flags;
    std::array<Word, kGeneralCount> address_registers;

    bool operator==(const Step &) const = default;
};

struct Steps {
    std::vector<Step> taken;
    std::string fault;
};

Steps steps_of(const Call &call, Secrets secrets) {
    Steps steps;
    const auto visit = [&](const mcontext_t &context) {
        const Word address = instruction_pointer(context);
        const Trace trace = trace_from(address);
        if (trace.refusal) {
            steps.fault = trace.refusal + place(address);
        }
        Step step = {address, context.gregs[REG_EFL] & trace.tested_flags, {}};
        for (int n = 0; n < kGeneralCount; n++) {
            if (trace.address_registers[n]) {
                step.address_registers[n] = value_of(static_cast<General>(n), context);
            }
        }
        steps.taken.push_back(step);
        return trace.end;
    };
    if (probe(call, secrets, Junk::kSome, visit).crashed || steps.taken.empty()) {
        steps.fault = "cannot be traced";
    }
    return steps;
}

std::string difference(const std::vector<Step> &one, const std::vector<Step> &other) {
    const auto [a, b] = std::ranges::mismatch(one, other);
    if (a == one.end() && b == other.end()) {
        return "";
    }
    if (a == one.end() || b == other.end() || a->address != b->address) {
        return "branches on a secret" + place(std::prev(a)->address);
    }
    return (a->flags != b->flags ? "branches on a secret" : "has a secret address in the trace") +
           place(a->address);
}

}  // namespace

std::string check_constant_time(const Call &call) {
    probe(call, Secrets::kRandom, Junk::kSome);  // the CPU word settles
    const Steps first = steps_of(call, Secrets::kRandom);
    std::string fault = first.fault;
    for (const Secrets secrets : kOtherSecrets) {
        if (fault.empty()) {
            fault = difference(first.taken, steps_of(call, secrets).taken);
        }
    }
    return fault;
}
