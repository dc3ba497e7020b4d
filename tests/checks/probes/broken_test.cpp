// The checks themselves: each must catch the kernels of broken.asm that are meant for it, and name
// the fault.
#include "checks/probes/calls.h"
#include "checks/probes/checks.h"
#include "support/fixtures.h"

namespace {

using Kernel = void(const std::uint8_t *key, std::uint8_t *out, const std::uint8_t *in,
                    unsigned words);

// A kernel's name and address. The assembler needs no declaration.
#define KERNEL(name) #name, ADDRESS_OF(name)()
#define ADDRESS_OF(name)                                      \
    [] {                                                      \
        Kernel *address = nullptr;                            \
        __asm__("mov $broken_" #name ", %0" : "=r"(address)); \
        return address;                                       \
    }

struct Broken {
    std::string name;
    Kernel *kernel;
    Check *check = nullptr;
    std::string report{};  // how it starts
    std::uint32_t needs = 0;

    [[nodiscard]] Call call() const {
        Call made(name, kernel, arena.key_bytes[0].data(), arena.results.out.data(),
                  arena.in.data(), 1);
        if (name.starts_with("win64_")) {
            made.win64_entry = made.entry;
            made.entry = reinterpret_cast<Word>(ADDRESS_OF(sound)());
        }
        return made;
    }
};

void PrintTo(const Broken &broken, std::ostream *out) { *out << broken.name; }

constexpr const char *kJunk = "gives other results with junk";
constexpr std::uint32_t kAvx2 = MORAY_CPU_AVX2;
constexpr std::uint32_t kAvx512 = MORAY_CPU_AVX512;

std::vector<Broken> broken_kernels() {
    return {
        {KERNEL(clobbers_saved_register), check_convention, "changes " + name_of(kBp)},
        {KERNEL(moves_stack_pointer), check_convention, "changes the stack pointer"},
        {KERNEL(writes_callers_stack), check_convention, "writes to the caller's stack"},
        {KERNEL(sets_direction_flag), check_convention, "leaves the direction flag"},
        {KERNEL(changes_mxcsr), check_convention, "changes MXCSR"},
        {KERNEL(changes_x87_control), check_convention, "changes the x87 control word"},
        {KERNEL(omits_emms), check_convention, "leaves x87 registers in use"},
        {KERNEL(omits_vzeroupper), check_convention, "leaves the upper parts", kAvx2},
        {KERNEL(reads_general), check_convention, kJunk},
        {KERNEL(reads_flags), check_convention, kJunk},
        {KERNEL(reads_vector), check_convention, kJunk},
        {KERNEL(reads_upper_vector), check_convention, kJunk, kAvx2},
        {KERNEL(reads_mask), check_convention, kJunk, kAvx512},
        {KERNEL(leaves_general), check_residue, "leaves a secret in " + name_of(kAx)},
        {KERNEL(leaves_flags), check_residue, "leaves a secret in the flags"},
        {KERNEL(leaves_mmx), check_residue, "leaves a secret in mm2"},
        {KERNEL(leaves_vector), check_residue, "leaves a secret in xmm3"},
        {KERNEL(leaves_upper_vector), check_residue, "leaves a secret in ymm4", kAvx2},
        {KERNEL(leaves_mask), check_residue, "leaves a secret in k2", kAvx512},
        {KERNEL(leaves_stack), check_residue, "leaves a secret in the stack"},
        {KERNEL(branches_on_bit), check_constant_time, "branches on a secret"},
        {KERNEL(branches_nowhere), check_constant_time, "branches on a secret"},
        {KERNEL(indexes_by_secret), check_constant_time, "has a secret address"},
        {KERNEL(points_by_secret), check_constant_time, "has a secret address"},
        {KERNEL(translates_secret), check_constant_time, "has a secret address"},
        {KERNEL(gathers), check_constant_time, "gathers", kAvx2},
        {KERNEL(pushes_unannounced), check_interruptions, "unwinding loses the caller at"},
        {KERNEL(saves_unannounced), check_interruptions,
         "unwinding loses the caller's " + name_of(kBp)},
        {KERNEL(calls_without_unwind_data), check_interruptions, "unwinding loses the caller at"},
#ifdef __x86_64__
        {KERNEL(trusts_upper_half), check_convention, "crashes with junk"},
        {KERNEL(win64_clobbers_xmm6), check_convention, "changes xmm6"},
        {KERNEL(win64_clobbers_rsi), check_convention, "changes rsi"},
        {KERNEL(win64_writes_callers_stack), check_convention, "writes to the caller's stack"},
        {KERNEL(leaves_zmm16), check_residue, "leaves a secret in zmm16", kAvx512},
        {KERNEL(win64_uses_red_zone), check_interruptions, "keeps data below"},
#else
        {KERNEL(uses_red_zone), check_interruptions, "keeps data below"},
#endif
    };
}

class BrokenKernel : public testing::TestWithParam<Broken> {};
INSTANTIATE_TEST_SUITE_P(, BrokenKernel, testing::ValuesIn(broken_kernels()),
                         testing::PrintToStringParamName());

TEST_P(BrokenKernel, IsCaughtForItsFault) {
    const Broken &broken = GetParam();
    if (!moray_cpu_has(moray_this_cpu().traits, broken.needs)) {
        GTEST_SKIP() << "this CPU cannot run " << broken.name;
    }
    const std::string report = broken.check(broken.call());
    EXPECT_TRUE(report.starts_with(broken.report)) << "the report is: " << report;
}

TEST(SoundKernel, PassesEveryCheck) {
    for (Check *check : kChecks) {
        EXPECT_EQ(check(Broken{KERNEL(sound)}.call()), "");
#ifdef __x86_64__
        EXPECT_EQ(check(Broken{KERNEL(win64_sound)}.call()), "");
#endif
    }
}

TEST(TableBasedTwofish, IsNotConstantTime) {
    for (const unsigned cap : {MORAY_MAX_ISA_PORTABLE, MORAY_MAX_ISA_SCALAR}) {
        const unsigned flags = MORAY_KEYING_FULL | cap;
        for (const Calls &calls :
             {mode_calls(default_subject(MORAY_TWOFISH, flags), Pace::kStepping),
              key_calls(MORAY_TWOFISH, flags, Pace::kStepping)}) {
            const std::string report = check_constant_time(calls.front());
            EXPECT_TRUE(report.starts_with("has a secret address"))
                << calls.front().name << ": " << report;
        }
    }
}

}  // namespace
