// Every check, on every kernel and every public call.
#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "checks/probes/calls.h"
#include "checks/probes/checks.h"
#include "checks/probes/trace.h"
#include "support/composed.h"
#include "support/fixtures.h"
#include "support/reversed.h"

extern "C" {
#include "checks/probes/lifetimes.h"
}

namespace {

std::vector<Subject> with_duals(std::vector<Subject> subjects) {
    std::ranges::move(dual_kernels(), std::back_inserter(subjects));
    return subjects;
}

bool in_assembly(const Subject &subject) {
    return (subject.dual() ? subject.dual()->isa : subject.widest().isa) > MORAY_ISA_PORTABLE;
}

// C takes many steps. Its unwind data is the compiler's, and valgrind checks its timing.
std::vector<Subject> worth_stepping() {
    const std::vector<Subject> subjects = with_duals(lone_kernels());
    return testing_in_full() ? subjects : only(subjects, in_assembly);
}

// An entry point that several rows share needs stepping only once.
void expect_sound_once(Check *check, Calls calls) {
    static std::set<std::tuple<Check *, Word, std::string, bool>> seen;
    std::erase_if(calls, [&](const Call &call) {
        return !seen.emplace(check, call.checked_entry(), call.name, call.constant_time).second;
    });
    expect_sound(check, calls);
}

class EntryPoints : public KernelTest {
protected:
    static void expect_sound_under_each_convention(Check *check) {
        expect_sound(check, entry_points(subject(), Pace::kRunning));
        expect_sound(check, win64_entry_points(subject(), Pace::kRunning));
    }
};
ON_KERNELS(EntryPoints, with_duals(lone_kernels()));

TEST_P(EntryPoints, KeepTheConvention) {
    EXPECT_TRUE(!kWide || !in_assembly(subject()) ||
                !win64_entry_points(subject(), Pace::kRunning).empty());
    expect_sound_under_each_convention(check_convention);
}

// Each word of a row that points at code is an entry point. many_test.cpp has those for slots.
TEST_P(EntryPoints, AreAllInTheListOfCalls) {
    const moray_kernel &kernel = subject().widest();
    std::set<Word> called = {reinterpret_cast<Word>(kernel.cbc_tiles),
                             reinterpret_cast<Word>(kernel.cbc_many_keys)};
    for (const Call &call : entry_points(subject(), Pace::kRunning)) {
        called.insert(call.entry);
    }
    const auto check_row = [&](const auto &row) {
        std::array<Word, sizeof row / sizeof(Word)> words;
        std::memcpy(words.data(), &row, sizeof words);
        EXPECT_TRUE(std::ranges::any_of(words, is_in_the_program));
        for (std::size_t n = 0; n < words.size(); n++) {
            EXPECT_TRUE(!is_in_the_program(words[n]) || called.contains(words[n])) << "word " << n;
        }
    };
    subject().dual() ? check_row(*subject().dual()) : check_row(kernel);
}

TEST_P(EntryPoints, LeaveNoSecret) { expect_sound_under_each_convention(check_residue); }

using InterruptedEntryPoints = EntryPoints;
ON_KERNELS(InterruptedEntryPoints, worth_stepping());

TEST_P(InterruptedEntryPoints, UnwindAndNeedNoRedZone) {
    expect_sound_once(check_interruptions, entry_points(subject(), Pace::kStepping));
    expect_sound_once(check_interruptions, win64_entry_points(subject(), Pace::kStepping));
}

bool claims_constant_time(const Subject &subject) {
    return subject.timing() == MORAY_TIMING_CONSTANT;
}

using ConstantTimeEntryPoints = KernelTest;
ON_KERNELS(ConstantTimeEntryPoints, only(worth_stepping(), claims_constant_time));

TEST_P(ConstantTimeEntryPoints, TakeTheSameStepsForAnySecret) {
    expect_sound_once(check_constant_time, entry_points(subject(), Pace::kStepping));
}

using AeadEntryPoints = AeadKernelTest;
ON_ROWS(AeadEntryPoints, aead_kernels());

TEST_P(AeadEntryPoints, KeepTheConvention) {
    expect_sound(check_convention, aead_entry_points(row(), Pace::kRunning));
}

TEST_P(AeadEntryPoints, LeaveNoSecret) {
    expect_sound(check_residue, aead_entry_points(row(), Pace::kRunning));
}

TEST_P(AeadEntryPoints, TakeTheSameStepsForAnySecret) {
    expect_sound(check_constant_time, aead_entry_points(row(), Pace::kStepping));
}

TEST_P(AeadEntryPoints, UnwindAndNeedNoRedZone) {
    expect_sound(check_interruptions, aead_entry_points(row(), Pace::kStepping));
}

using Modes = KernelTest;
ON_KERNELS(Modes, with_duals(all_subjects()));

TEST_P(Modes, KeepTheConvention) {
    expect_sound(check_convention, mode_calls(subject(), Pace::kRunning));
}
TEST_P(Modes, LeaveNoSecret) { expect_sound(check_residue, mode_calls(subject(), Pace::kRunning)); }

using ComposedModes = KernelTest;
ON_KERNELS(ComposedModes, capped_subjects());
ON_KERNELS_AS(Shadow, ComposedModes, shadow_kernels());
ON_KERNELS_AS(Reversed, ComposedModes, reversed({default_subject(MORAY_SERPENT)}));

TEST_P(ComposedModes, KeepTheConvention) {
    expect_sound(check_convention, composed_calls(subject(), Pace::kRunning));
    expect_sound(check_convention, stream_calls(subject()));
}

TEST_P(ComposedModes, LeaveNoSecret) {
    expect_sound(check_residue, composed_calls(subject(), Pace::kRunning));
    expect_sound(check_residue, stream_calls(subject()));
}

// The modes' C is the same over either cipher, and Serpent's blocks take far fewer steps.
TEST(ComposedPath, IsConstantTime) {
    const Subject subject = default_subject(MORAY_SERPENT);
    expect_sound(check_constant_time, composed_calls(subject, Pace::kStepping));
    expect_sound(check_constant_time, stream_calls(subject));
    expect_sound(check_constant_time, unpadding_calls(subject));
}

TEST(ComposedPath, SurvivesInterruptions) {
    const Subject subject = default_subject(MORAY_SERPENT);
    expect_sound(check_interruptions, composed_calls(subject, Pace::kStepping));
    expect_sound(check_interruptions, stream_calls(subject));
}

// One set of flags for each kernel that a key can get on this machine.
template <typename Visit>
void each_kind_of_key(Visit visit) {
    std::set<std::string> seen;
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT, MORAY_SERPENT_REVERSED}) {
        for (const unsigned keying : keyings_of(cipher)) {
            for (int isa = MORAY_ISA_HIGHEST; isa >= MORAY_ISA_PORTABLE; isa--) {
                const unsigned flags = keying | cap_flag(isa);
                const std::string name = default_subject(cipher, flags).name + ", " +
                                         keying_name(keying) +
                                         (cipher == MORAY_SERPENT_REVERSED ? ", reversed" : "");
                if (seen.insert(name).second) {
                    SCOPED_TRACE(name);
                    visit(key_calls(cipher, flags, Pace::kRunning));
                }
            }
        }
    }
}

TEST(Keys, KeepTheConvention) {
    each_kind_of_key([](const Calls &calls) { expect_sound(check_convention, calls); });
}

TEST(Keys, LeaveNoSecret) {
    each_kind_of_key([](const Calls &calls) { expect_sound(check_residue, calls); });
}

TEST(Wiping, LeavesNoSecretWhereMemsetDoes) {
    const auto life = [](auto *function) {
        return Call("", function, arena.key_bytes[0].data(), arena.results.out.data());
    };
    EXPECT_EQ(check_residue(life(use_key_on_stack_and_wipe)), "");
    EXPECT_NE(check_residue(life(use_key_on_stack_and_memset)), "");
}

TEST(Wiping, LeavesNoSecretInFreedMemory) {
    constexpr std::size_t kAllocatorsOwn = 32;  // bytes at each end
    const std::size_t size = moray_key_size(MORAY_SERPENT, 0);
    Word address = 0;
    arena.fill(Secrets::kRandom);
    use_key_on_heap_and_free(arena.key_bytes[0].data(), arena.results.out.data(), &address);
    const auto *freed = std::bit_cast<const std::uint8_t *>(address);
    const bool zeroed =
        std::none_of(freed + kAllocatorsOwn, freed + size - kAllocatorsOwn, std::identity());
    EXPECT_TRUE(zeroed);
}

TEST(KeylessCalls, LeaveNoSecret) { expect_sound(check_residue, keyless_calls()); }

TEST(KeylessCalls, PassTheOtherChecks) {
    for (Check *check : {check_convention, check_constant_time, check_interruptions}) {
        expect_sound(check, keyless_calls());
    }
}

TEST(Helpers, PassEveryCheck) {
    for (Check *check : kChecks) {
        expect_sound(check, helper_calls());
    }
}

constexpr std::array kCipherNames = {"twofish", "serpent", "reversed"};

// From the public call down, on the kernels that this machine picks.
class WholePath : public testing::TestWithParam<moray_cipher> {
protected:
    static void expect_sound_path(Check *check) {
        expect_sound(check, key_calls(GetParam(), 0, Pace::kStepping));
        expect_sound(check, mode_calls(default_subject(GetParam()), Pace::kStepping));
    }
};
INSTANTIATE_TEST_SUITE_P(, WholePath,
                         testing::Values(MORAY_TWOFISH, MORAY_SERPENT, MORAY_SERPENT_REVERSED),
                         [](const auto &one) { return kCipherNames.at(one.index); });

TEST_P(WholePath, LeavesNoSecret) { expect_sound_path(check_residue); }
TEST_P(WholePath, IsConstantTime) { expect_sound_path(check_constant_time); }
TEST_P(WholePath, SurvivesInterruptions) { expect_sound_path(check_interruptions); }

}  // namespace
