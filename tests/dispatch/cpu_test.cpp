// From CPUID and XCR0 to traits.
#include <gtest/gtest.h>

#include "tools/support/cpus.h"
#include "tools/support/subject.h"

namespace {

constexpr std::uint32_t kFromAvx512 = MORAY_CPU_AVX512 | MORAY_CPU_VBMI;
constexpr std::uint32_t kFromAvx2 = MORAY_CPU_AVX2 | MORAY_CPU_VPCLMUL | kFromAvx512;
constexpr std::uint32_t kFromSsse3 = MORAY_CPU_SSSE3 | kFromAvx2;
constexpr std::uint32_t kFromSse2 = MORAY_CPU_SSE2 | MORAY_CPU_PCLMUL | MORAY_CPU_GFNI | kFromSsse3;

TEST(Cpu, EachGetsItsTraits) {
    for (const MadeUpCpu &cpu : made_up_cpus()) {
        EXPECT_EQ(moray_cpu_traits(&cpu.id), cpu.traits) << cpu.name;
    }
}

TEST(Cpu, ATraitNeedsEveryBitThatItBuildsOn) {
    const struct {
        const char *name;
        std::uint32_t moray_cpuid::*word;
        int bit;
        std::uint32_t lost;
    } bits[] = {
        {"FXSR", &moray_cpuid::leaf1_edx, 24, kFromSse2},
        {"SSE", &moray_cpuid::leaf1_edx, 25, kFromSse2},
        {"SSE2", &moray_cpuid::leaf1_edx, 26, kFromSse2},
        {"SSSE3", &moray_cpuid::leaf1_ecx, 9, kFromSsse3},
        {"BMI1", &moray_cpuid::leaf7_ebx, 3, MORAY_CPU_BMI1},
        {"OSXSAVE", &moray_cpuid::leaf1_ecx, 27, kFromAvx2},
        {"AVX", &moray_cpuid::leaf1_ecx, 28, kFromAvx2 | MORAY_CPU_BMI1},
        {"AVX2", &moray_cpuid::leaf7_ebx, 5, kFromAvx2},
        {"XMM state", &moray_cpuid::xcr0, 1, kFromAvx2},
        {"YMM state", &moray_cpuid::xcr0, 2, kFromAvx2},
        {"mask state", &moray_cpuid::xcr0, 5, kFromAvx512},
        {"state of ZMM0 to 15", &moray_cpuid::xcr0, 6, kFromAvx512},
        {"state of ZMM16 to 31", &moray_cpuid::xcr0, 7, kFromAvx512},
        {"AVX512F", &moray_cpuid::leaf7_ebx, 16, kFromAvx512},
        {"AVX512BW", &moray_cpuid::leaf7_ebx, 30, kFromAvx512},
        {"AVX512VL", &moray_cpuid::leaf7_ebx, 31, kFromAvx512},
        {"VBMI", &moray_cpuid::leaf7_ecx, 1, MORAY_CPU_VBMI},
        {"GFNI", &moray_cpuid::leaf7_ecx, 8, MORAY_CPU_GFNI},
        {"PCLMULQDQ", &moray_cpuid::leaf1_ecx, 1, MORAY_CPU_PCLMUL | MORAY_CPU_VPCLMUL},
        {"VPCLMULQDQ", &moray_cpuid::leaf7_ecx, 10, MORAY_CPU_VPCLMUL},
    };
    const MadeUpCpu &cpu = cpu_named("Zen 5");
    for (const auto &[name, word, bit, lost] : bits) {
        moray_cpuid id = cpu.id;
        id.*word &= ~(1U << bit);
        const std::uint32_t gained = lost & MORAY_CPU_SSSE3 ? MORAY_CPU_NARROW : 0;
        EXPECT_EQ(moray_cpu_traits(&id), (cpu.traits & ~lost) | gained) << "without " << name;
    }
}

TEST(Cpu, IsSeenAsTheOneThatIsEmulated) {
    const char *name = std::getenv("MORAY_TEST_CPU");
    if (name == nullptr) {
        GTEST_SKIP() << "left out: this CPU is not an emulated one";
    }
    const std::uint32_t traits = cpu_named(name).traits;
    EXPECT_EQ(moray_this_cpu().traits, traits);
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        for (const unsigned flags : keyings_of(cipher)) {
            const Key key = make_key(cipher, Bytes(16), flags);
            const Subject expected = dispatched(cipher, flags, traits, MORAY_ISA_HIGHEST);
            EXPECT_EQ(moray_key_kernel(key.get()), expected.name);
            EXPECT_EQ((Subject{"", key->ladder}.rungs()), expected.rungs()) << expected.name;
        }
    }
}

TEST(Cpu, AgreesWithTheCompilersDetection) {
    const auto has = [](std::uint32_t trait) { return (moray_this_cpu().traits & trait) != 0; };
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    EXPECT_EQ(has(MORAY_CPU_MMX), __builtin_cpu_supports("mmx") != 0);
    EXPECT_EQ(has(MORAY_CPU_SSE2), __builtin_cpu_supports("sse2") != 0);
    EXPECT_EQ(has(MORAY_CPU_SSSE3), __builtin_cpu_supports("ssse3") != 0);
    if (__builtin_cpu_supports("avx")) {  // without it, the compiler believes a Skylake Pentium
        EXPECT_EQ(has(MORAY_CPU_BMI1), __builtin_cpu_supports("bmi") != 0);
    }
    EXPECT_EQ(has(MORAY_CPU_AVX2), __builtin_cpu_supports("avx2") != 0);
    EXPECT_EQ(has(MORAY_CPU_AVX512), avx512);
    EXPECT_EQ(has(MORAY_CPU_VBMI), avx512 && __builtin_cpu_supports("avx512vbmi"));
    EXPECT_EQ(has(MORAY_CPU_GFNI), __builtin_cpu_supports("gfni") != 0);
    EXPECT_EQ(has(MORAY_CPU_PCLMUL), __builtin_cpu_supports("pclmul") != 0);
    EXPECT_EQ(has(MORAY_CPU_VPCLMUL),
              __builtin_cpu_supports("avx2") && __builtin_cpu_supports("vpclmulqdq"));
}

}  // namespace
