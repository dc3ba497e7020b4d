// Every check, on the registry's set-ups.
#include "checks/probes/checks.h"
#include "checks/probes/keys.h"
#include "support/setups.h"

namespace {

Calls calls_of(const moray_set_up &row) {
    Calls calls;
    for (const std::size_t len :
         key_lengths(testing_emulated() ? Pace::kStepping : Pace::kRunning)) {
        calls.emplace_back("expanding " + std::to_string(len) + " bytes", row.expand,
                           arena.results.object.data(), arena.key_bytes[0].data(), len, nullptr);
        calls.back().constant_time = true;
    }
#ifdef __x86_64__
    for (const SetUpRow &twin : all_set_ups(win64_twofish_registry, win64_serpent_registry)) {
        if (std::string(twin.row->name) == row.name) {
            calls.push_back(calls.back());
            calls.back().name += " under Win64";
            calls.back().win64_entry = reinterpret_cast<Word>(twin.row->expand);
        }
    }
    EXPECT_NE(calls.back().win64_entry, 0U);
#endif
    return calls;
}

using SetUpEntryPoints = testing::TestWithParam<SetUpRow>;
INSTANTIATE_TEST_SUITE_P(, SetUpEntryPoints, testing::ValuesIn(all_set_ups()), set_up_test_name);

TEST_P(SetUpEntryPoints, PassEveryCheck) {
    if (!GetParam().runs_here()) {
        GTEST_SKIP() << "this CPU cannot run " << GetParam().row->name;
    }
    for (const Call &call : calls_of(*GetParam().row)) {
        for (Check *check : kChecks) {
            EXPECT_EQ(check(call), "") << call.name;
        }
    }
}

}  // namespace
