// Runs that differ in nothing but their secrets must leave the same registers and stack.
#include <algorithm>

#include "checks/probes/checks.h"
#include "checks/probes/probe.h"

namespace {

std::string difference(const Outcome &one, const Outcome &other) {
    for (int general = 0; general < kGeneralCount; general++) {
        if (one.after.general[general] != other.after.general[general]) {
            return name_of(static_cast<General>(general));
        }
    }
    if (one.after.flags != other.after.flags) {
        return "the flags";
    }
    for (const DataRegister &data : data_registers()) {
        if (!std::ranges::equal(data.in(one.after), data.in(other.after))) {
            return data.name;
        }
    }
    if (one.stack == other.stack) {
        return "";
    }
    const std::size_t deepest =
        std::ranges::mismatch(one.stack, other.stack).in1 - one.stack.begin();
    return "the stack, as deep as " + std::to_string(depth_of(one, deepest));
}

}  // namespace

std::string check_residue(const Call &call) {
    static Outcome first;
    probe(call, Secrets::kRandom, Junk::kSome);  // the heap and the CPU word settle
    first = probe(call, Secrets::kRandom, Junk::kSome);
    for (const Secrets secrets : kOtherSecrets) {
        const Outcome &other = probe(call, secrets, Junk::kSome);
        if (first.crashed || other.crashed) {
            return "crashes";
        }
        if (const std::string place = difference(first, other); !place.empty()) {
            return "leaves a secret in " + place;
        }
    }
    return "";
}
