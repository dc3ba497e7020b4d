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
    for (Call &call : calls) {
        call.constant_time = true;
    }
#ifdef __x86_64__
    for (SetUpRow twin : all_set_ups(win64_twofish_registry, win64_serpent_registry)) {
        if (std::string(twin->name) == row.name && row.isa != MORAY_ISA_PORTABLE) {
            calls.push_back(calls.back());
            calls.back().name += " under Win64";
            calls.back().win64_entry = twin->expand ? reinterpret_cast<Word>(twin->expand)
                                                    : reinterpret_cast<Word>(twin->derive);
        }
    }
    EXPECT_EQ(calls.back().win64_entry == 0, row.isa == MORAY_ISA_PORTABLE);
#endif
    return calls;
}

using SetUpEntryPoints = testing::TestWithParam<SetUpRow>;
INSTANTIATE_TEST_SUITE_P(, SetUpEntryPoints, testing::ValuesIn(all_set_ups()), set_up_test_name);

TEST_P(SetUpEntryPoints, PassEveryCheck) {
    if (!moray_cpu_has(moray_this_cpu().traits, GetParam()->needs)) {
        GTEST_SKIP() << "this CPU cannot run " << GetParam()->name;
    }
    for (const Call &call : calls_of(*GetParam())) {
        for (Check *check : kChecks) {
            EXPECT_EQ(check(call), "") << call.name;
        }
    }
}

}  // namespace
