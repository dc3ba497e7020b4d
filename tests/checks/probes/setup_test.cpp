// Every check, on the registry's set-ups.
#include "checks/probes/checks.h"
#include "checks/probes/keys.h"
#include "support/setups.h"

namespace {

Calls calls_of(const moray_set_up &row) {
    std::uint8_t *const object = arena.results.object.data();
    const std::uint8_t *const key = arena.key_bytes[0].data();
    void *const plain = arena.key(0) + 1;
    Calls calls;
    for (const std::size_t len :
         key_lengths(testing_emulated() ? Pace::kStepping : Pace::kRunning)) {
        const std::string bytes = std::to_string(len) + " bytes";
        if (row.expand) {
            calls.emplace_back("expanding " + bytes, row.expand, object, key, len, nullptr);
        } else if (len % 8 == 0) {
            calls.emplace_back("deriving from " + bytes, row.derive, object, plain);
            calls.back().prepare = [=] { row.plain->expand(plain, key, len, nullptr); };
        }
    }
#ifdef __x86_64__
    for (SetUpRow twin : all_set_ups(win64_twofish_registry, win64_serpent_registry)) {
        if (std::string(twin->name) == row.name && row.isa != MORAY_ISA_PORTABLE) {
            calls.push_back(twin->expand ? calls.back().under_win64(twin->expand)
                                         : calls.back().under_win64(twin->derive));
        }
    }
    EXPECT_EQ(calls.back().win64_entry == 0, row.isa == MORAY_ISA_PORTABLE);
#endif
    return claiming_constant_time(calls);
}

using SetUpEntryPoints = RowTest<moray_set_up>;
ON_ROWS(SetUpEntryPoints, all_set_ups());

TEST_P(SetUpEntryPoints, PassEveryCheck) {
    for (Check *check : kChecks) {
        expect_sound(check, calls_of(row()));
    }
}

}  // namespace
