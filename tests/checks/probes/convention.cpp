#include <algorithm>

#include "checks/probes/checks.h"
#include "checks/probes/probe.h"

namespace {

constexpr Word kDirectionFlag = 1 << 10;
constexpr std::uint32_t kMxcsrStatus = 0x3f;

std::string changed_register(const Convention &convention, const Outcome &outcome) {
    const auto &[before, after] = std::tie(outcome.before, outcome.after);
    if (after.general[kSp] != before.general[kSp]) {
        return "the stack pointer";
    }
    for (const General general : convention.preserved) {
        if (after.general[general] != before.general[general]) {
            return name_of(general);
        }
    }
    for (std::size_t n = convention.preserved_vectors_from; n < 16; n++) {
        if (after.extended.vectors[n] != before.extended.vectors[n]) {
            return "xmm" + std::to_string(n);
        }
    }
    if ((after.extended.mxcsr ^ before.extended.mxcsr) & ~kMxcsrStatus) {
        return "MXCSR";
    }
    return after.extended.x87_control != before.extended.x87_control ? "the x87 control word" : "";
}

void do_nothing() {}
void dirty_and_clean_uppers() {
    __asm__ volatile("vxorps %ymm1, %ymm0, %ymm0\n vzeroupper\n xorps %xmm1, %xmm0");
}

// A CPU may call the upper parts "in use" when they are not, as Zen 4 does in 32-bit code once SSE
// follows vzeroupper. Then only their contents tell.
bool cpu_tracks_uppers() {
    static const bool tracks =
        extended_components() & kUpperComponents &&
        std::ranges::none_of(std::array{do_nothing, dirty_and_clean_uppers}, [](auto *function) {
            const Call call = {"", function};
            const Outcome &outcome = probe(call, Secrets::kRandom, Junk::kWithCleanUppers);
            return outcome.after.extended.components_in_use & kUpperComponents;
        });
    return tracks;
}

bool uppers_are_dirty(const Registers &registers, bool tracked) {
    if (tracked) {
        return registers.extended.components_in_use & kUpperComponents;
    }
    return std::ranges::any_of(data_registers(), [&](const DataRegister &one) {
        return one.upper && std::ranges::any_of(one.in(registers), std::identity());
    });
}

std::string fault_with(const Call &call, Junk junk, const Arena::Results &expected) {
    const bool tracked = cpu_tracks_uppers();
    const Outcome &outcome = probe(call, Secrets::kRandom, junk);
    const Registers &after = outcome.after;
    if (outcome.crashed) {
        return "crashes with junk in the registers";
    }
    if (const std::string name = changed_register(call.convention(), outcome); !name.empty()) {
        return "changes " + name;
    }
    if (outcome.callers_stack_changed) {
        return "writes to the caller's stack";
    }
    if (after.flags & kDirectionFlag) {
        return "leaves the direction flag set";
    }
    if (after.extended.x87_in_use) {
        return "leaves x87 registers in use: no emms";
    }
    if (junk == Junk::kWithCleanUppers && uppers_are_dirty(after, tracked)) {
        return "leaves the upper parts of vectors in use: no vzeroupper";
    }
    const auto status = static_cast<std::int32_t>(after.general[kAx]);
    if (call.returns_status && status != call.status) {
        return "returns status " + std::to_string(status);
    }
    return outcome.results == expected ? "" : "gives other results with junk in the registers";
}

}  // namespace

std::string check_convention(const Call &call) {
    // An ordinary caller might not survive a faulty function, so the probe goes first.
    static Arena::Results expected;
    expected = probe(call, Secrets::kRandom, Junk::kSome).results;
    for (const Junk junk : {Junk::kSome, Junk::kOther, Junk::kWithCleanUppers}) {
        if (std::string fault = fault_with(call, junk, expected); !fault.empty()) {
            return fault;
        }
    }
    if (call_plainly(call, call.convention()) != expected) {
        return "gives other results when the compiler calls it";
    }
    const bool same = !call.win64_entry || call_plainly(call, kNative) == expected;
    return same ? "" : "gives other results than under System V";
}
