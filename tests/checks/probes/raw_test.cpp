// The checks, on the raw layer's calls.
#include "support/raw.h"

#include "checks/probes/calls.h"
#include "checks/probes/checks.h"
#include "support/fixtures.h"

namespace {

moray_raw chosen_raw;
RawBlockFunction host_function;

Calls raw_calls(const RawKind &kind, Pace pace) {
    chosen_raw = kind.choose();
    std::uint8_t *schedule = arena.keys[0].data();
    const std::uint8_t *bytes = arena.key_bytes[0].data();
    std::uint8_t *out = arena.results.out.data();
    const std::uint8_t *in = arena.in.data();
    std::uint8_t *chain = arena.results.chains.data();
    host_function = {&chosen_raw, schedule};

    Calls calls;
    calls.emplace_back("moray_raw_set_key", moray_raw_set_key, &chosen_raw,
                       arena.results.object.data(), bytes, 32);
    // One block, a few, the fewest that derive, and whole and padded batches.
    const std::vector<std::size_t> counts = pace == Pace::kStepping
                                                ? std::vector<std::size_t>{1, 16}
                                                : std::vector<std::size_t>{1, 7, 16, 127};
    for (const std::size_t blocks : counts) {
        const std::size_t len = blocks * kBlock;
        for (const bool decrypt : {false, true}) {
            const std::string of =
                (decrypt ? " decryption of " : " encryption of ") + std::to_string(len) + " bytes";
            const auto add = [&](const char *name, Mode mode, std::size_t more) {
                calls.emplace_back(name + of, raw_chained_call(mode, decrypt), &chosen_raw,
                                   schedule, chain, out, in, len + more);
            };
            calls.emplace_back("ECB" + of, raw_ecb_call(decrypt), &chosen_raw, schedule, out, in,
                               len);
            if (pace == Pace::kRunning || blocks == 1) {  // the rest derive as ECB does
                add("CBC", Mode::kCbc, 0);
                add("CTR", Mode::kCtr, decrypt ? 3 : 0);
                add("XTS", Mode::kXts, decrypt ? 5 : 0);
            }
        }
        if (pace == Pace::kRunning || blocks == 1) {
            const std::string of = " of " + std::to_string(len) + " bytes";
            calls.emplace_back("CFB decryption" + of, moray_raw_cfb_decrypt, &chosen_raw, schedule,
                               chain, out, in, len);
            calls.emplace_back("little-endian CTR" + of, moray_raw_ctr_le64, &chosen_raw, schedule,
                               chain, out, in, len);
            calls.emplace_back("XTS through a host's function" + of, moray_raw_xts_with,
                               RawBlockFunction::encrypt, &host_function, chain, out, in, len);
        }
    }
    for (Call &call : calls) {
        call.prepare = [=] { moray_raw_set_key(&chosen_raw, schedule, bytes, 32); };
    }
    return calls;
}

void expect_sound_raw_calls(Check *check, const RawKind &kind, Pace pace) {
    for (const Call &call : raw_calls(kind, pace)) {
        EXPECT_EQ(check(call), "") << kind.name() << ": " << call.name;
    }
}

TEST(RawCalls, KeepTheConvention) {
    for (const RawKind &kind : raw_kinds()) {
        expect_sound_raw_calls(check_convention, kind, Pace::kRunning);
    }
}

TEST(RawCalls, LeaveNoSecret) {
    for (const RawKind &kind : raw_kinds()) {
        expect_sound_raw_calls(check_residue, kind, Pace::kRunning);
    }
}

// The layer's own code is the same at every level, so these take only this machine's kernels.
TEST(RawCalls, AreConstantTimeByDefault) {
    expect_sound_raw_calls(check_constant_time, {MORAY_TWOFISH, 0}, Pace::kStepping);
    expect_sound_raw_calls(check_constant_time, {MORAY_SERPENT, 0}, Pace::kStepping);
}

TEST(RawCalls, ConvertStandardSchedulesInConstantTime) {
    for (const RawKind &kind : standard_raw_kinds()) {
        if (!(kind.flags & MORAY_VARIABLE_TIME)) {
            const Calls calls = raw_calls(kind, Pace::kStepping);
            for (const Call &call : std::span(calls).first(2)) {  // set-up, and one block
                EXPECT_EQ(check_constant_time(call), "") << kind.name() << ": " << call.name;
            }
        }
    }
}

TEST(RawCalls, LeakWithVariableTime) {
    EXPECT_NE(
        check_constant_time(raw_calls({MORAY_TWOFISH, MORAY_VARIABLE_TIME}, Pace::kStepping).at(1)),
        "");
}

TEST(RawCalls, SurviveInterruptions) {
    expect_sound_raw_calls(check_interruptions, {MORAY_SERPENT, 0}, Pace::kStepping);
}

}  // namespace
