// The registry's rules, and dispatch on made-up CPUs.
#include <algorithm>
#include <bit>
#include <set>

#include "support/fixtures.h"

namespace {

using Names = std::vector<std::string>;

constexpr std::uint32_t kIntel = 0x756e6547;
constexpr std::uint32_t kOsxsave = 1 << 27;
constexpr std::uint32_t kAvx = 1 << 28;

moray_cpuid with_avx2(std::uint32_t vendor, std::uint32_t signature) {
    return {vendor, signature, kOsxsave | kAvx, 1 << 5, 7, 1 << 23 | 1 << 26, 0};
}

Names ladder_for(moray_cipher cipher, const moray_cpuid &id, moray_isa cap = MORAY_ISA_HIGHEST) {
    const moray_ladder ladder =
        moray_choose_ladder(cipher, MORAY_KEYING_DEFAULT, moray_cpu_traits(&id), cap);
    Names names;
    for (std::size_t rung = 0; rung < ladder.count; rung++) {
        names.emplace_back(moray_ladder_rung(&ladder, rung)->name);
    }
    return names;
}

std::string dual_for(moray_cipher cipher, const moray_cpuid &id, unsigned keying = 0,
                     moray_isa cap = MORAY_ISA_HIGHEST) {
    const moray_dual_kernel *dual = dispatched(cipher, keying, moray_cpu_traits(&id), cap).dual();
    return dual ? dual->name : "none";
}

TEST(Registry, RowsKeepTheRules) {
    std::set<std::string> names;
    for (const Subject &subject : lone_kernels()) {
        SCOPED_TRACE(subject.name);
        const moray_kernel &kernel = subject.widest();
        EXPECT_TRUE(names.insert(kernel.name).second);
        EXPECT_TRUE(std::has_single_bit(kernel.batch));
        EXPECT_LE(kernel.batch, std::size_t{MORAY_MAX_BATCH});
        EXPECT_LE(kernel.pad_from, kernel.batch);
        EXPECT_TRUE(kernel.batch == 1 || kernel.pad_from > 1);
        EXPECT_TRUE(kernel.ecb[MORAY_ENCRYPT] && kernel.ecb[MORAY_DECRYPT]);
        EXPECT_EQ(kernel.layout->plain != nullptr, kernel.layout->derive != nullptr);
    }
    for (const Subject &subject : dual_kernels()) {
        EXPECT_TRUE(names.insert(subject.name).second) << subject.name;
        EXPECT_TRUE(subject.dual()->cbc_and_mac[MORAY_ENCRYPT]) << subject.name;
    }
}

// Only a kernel's name says which option it really is. C runs compiled keying as full keying.
bool has_name_of_option(const moray_kernel &kernel, unsigned keying) {
    if (keying & MORAY_CONSTANT_TIME) {
        return moray_kernel_is_constant_time(&kernel);
    }
    const bool fully_keyed = keying == 0 || keying == MORAY_KEYING_FULL ||
                             (keying == MORAY_KEYING_COMPILED && kernel.isa == MORAY_ISA_PORTABLE);
    return std::ranges::all_of(kKeyings, [&](unsigned option) {
        const bool named = std::string(kernel.name).ends_with(keying_name(option));
        return fully_keyed ? !named || option == MORAY_KEYING_FULL : named == (option == keying);
    });
}

void check_choice(moray_cipher cipher, unsigned keying, std::uint32_t traits, int cap) {
    const Subject subject = dispatched(cipher, keying, traits, cap);
    const moray_layout *plain = moray_plain_layout(subject.widest().layout);
    const auto fits = [&](const auto &row) {
        return row.isa <= cap && moray_cpu_has(traits, row.needs) &&
               moray_plain_layout(row.layout) == plain;
    };
    ASSERT_EQ(subject.narrowest().batch, 1U);
    for (std::size_t rung = 0; rung < subject.ladder.count; rung++) {
        const moray_kernel &kernel = *moray_ladder_rung(&subject.ladder, rung);
        ASSERT_TRUE(fits(kernel) && has_name_of_option(kernel, keying)) << kernel.name;
    }
    ASSERT_TRUE(!subject.dual() || fits(*subject.dual())) << subject.dual()->name;
    if (keying & MORAY_CONSTANT_TIME) {
        return;
    }
    const bool nasm = cap > MORAY_ISA_PORTABLE && keying != MORAY_KEYING_ON_THE_FLY;
    ASSERT_EQ(subject.narrowest().isa > MORAY_ISA_PORTABLE, nasm);
    ASSERT_EQ(subject.compiles(), nasm && keying == MORAY_KEYING_COMPILED);
}

TEST(Dispatch, GivesEachOptionItsOwnKernelsOnAnyCpuUnderAnyCap) {
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        for (const unsigned keying : keyings_of(cipher)) {
            for (std::uint32_t traits = 0; traits < kTraitSets; traits++) {
                for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
                    ASSERT_NO_FATAL_FAILURE(check_choice(cipher, keying, traits, cap))
                        << keying_name(keying) << ", traits " << traits << ", cap " << cap;
                }
            }
        }
    }
}

#ifdef __x86_64__

TEST(Dispatch, GivesFullyKeyedKeysADualStreamKernel) {
    const moray_cpuid haswell = with_avx2(kIntel, 0x306c3);
    EXPECT_EQ(dual_for(MORAY_TWOFISH, haswell), "twofish-avx2-dual");
    EXPECT_EQ(dual_for(MORAY_TWOFISH, haswell, MORAY_KEYING_FULL), "twofish-avx2-dual");
    EXPECT_EQ(dual_for(MORAY_TWOFISH, haswell, MORAY_KEYING_PARTIAL), "none");
    EXPECT_EQ(dual_for(MORAY_SERPENT, haswell), "serpent-woven");
    EXPECT_EQ(dual_for(MORAY_SERPENT, haswell, 0, MORAY_ISA_SCALAR), "serpent-scalar-dual");
}

TEST(Dispatch, StepsDownFromTheWidestKernel) {
    const moray_cpuid haswell = with_avx2(kIntel, 0x306c3);
    EXPECT_EQ(ladder_for(MORAY_TWOFISH, haswell),
              (Names{"twofish-avx2", "twofish-avx2-x16", "twofish-scalar-x4", "twofish-scalar"}));
    EXPECT_EQ(ladder_for(MORAY_SERPENT, haswell),
              (Names{"serpent-avx2", "serpent-sse2-x4", "serpent-scalar-x2", "serpent-scalar"}));
}

TEST(Dispatch, SerpentUsesAndnOnlyWithBmi1AndNoCapBelowAvx2) {
    moray_cpuid id = with_avx2(kIntel, 0x306c3);
    id.leaf7_ebx |= 1 << 3;
    EXPECT_EQ(ladder_for(MORAY_SERPENT, id).back(), "serpent-bmi");
    EXPECT_EQ(dual_for(MORAY_SERPENT, id), "serpent-avx2-dual");
    EXPECT_EQ(ladder_for(MORAY_SERPENT, id, MORAY_ISA_SSSE3).back(), "serpent-scalar");
    EXPECT_EQ(dual_for(MORAY_SERPENT, id, 0, MORAY_ISA_SSSE3), "serpent-woven");
}

TEST(Dispatch, Avx2NeedsTheCpuAndTheOperatingSystem) {
    std::vector<moray_cpuid> lacking(5, with_avx2(kIntel, 0x306c3));
    lacking[0].leaf7_ebx = 0;
    lacking[1].leaf1_ecx = kOsxsave;
    lacking[2].leaf1_ecx = kAvx;
    lacking[3].xcr0 = 3;
    lacking[4].xcr0 = 5;
    for (const moray_cpuid &id : lacking) {
        EXPECT_EQ(ladder_for(MORAY_TWOFISH, id)[0], "twofish-scalar-x4");
        EXPECT_EQ(ladder_for(MORAY_SERPENT, id)[0], "serpent-sse2-x8");
    }
}

TEST(Dispatch, TwofishStaysScalarWhereVectorsAreSplit) {
    constexpr std::uint32_t kAmd = 0x68747541;
    constexpr std::uint32_t kHygon = 0x6f677948;
    const moray_cpuid excavator = with_avx2(kAmd, 0x660f01);
    const moray_cpuid zen1 = with_avx2(kAmd, 0x800f12);
    const moray_cpuid late_zen1 = with_avx2(kAmd, 0x850f00);
    const moray_cpuid dhyana = with_avx2(kHygon, 0x900f01);
    for (const moray_cpuid &id : {excavator, zen1, late_zen1, dhyana}) {
        EXPECT_EQ(ladder_for(MORAY_TWOFISH, id)[0], "twofish-scalar-x4");
        EXPECT_EQ(ladder_for(MORAY_SERPENT, id)[0], "serpent-avx2");
    }
    const moray_cpuid zen2 = with_avx2(kAmd, 0x830f10);
    const moray_cpuid zen3 = with_avx2(kAmd, 0xa00f11);
    for (const moray_cpuid &id : {zen2, zen3}) {
        EXPECT_EQ(ladder_for(MORAY_TWOFISH, id)[0], "twofish-avx2");
    }
}

TEST(Dispatch, ObeysTheCap) {
    const moray_cpuid id = with_avx2(kIntel, 0x306c3);
    EXPECT_EQ(ladder_for(MORAY_SERPENT, id, MORAY_ISA_SSSE3)[0], "serpent-sse2-x8");
    EXPECT_EQ(ladder_for(MORAY_SERPENT, id, MORAY_ISA_AVX2)[0], "serpent-avx2");
}

#else

constexpr std::uint32_t kMmx = 1 << 23;

constexpr moray_cpuid old_intel(std::uint32_t signature, std::uint32_t features) {
    return {kIntel, signature, 0, 0, 0, features, 0};
}

constexpr moray_cpuid k486 = {};  // the early ones have no CPUID
constexpr moray_cpuid kPentium = old_intel(0x52c, 0);
constexpr moray_cpuid kPentiumMmx = old_intel(0x543, kMmx);
constexpr moray_cpuid kPentiumPro = old_intel(0x619, 0);
constexpr moray_cpuid kPentiumII = old_intel(0x634, kMmx);

TEST(Dispatch, GivesEachKeyingOptionTheScheduleForItsCpu) {
    const std::vector<std::pair<moray_cpuid, std::string> > families = {
        {k486, "twofish-pentium-"},        {kPentium, "twofish-pentium-"},
        {kPentiumMmx, "twofish-pentium-"}, {kPentiumPro, "twofish-ppro-"},
        {kPentiumII, "twofish-ppro-"},     {with_avx2(kIntel, 0x306c3), "twofish-ppro-"}};
    for (const auto &[id, family] : families) {
        for (const unsigned keying : kKeyings) {
            EXPECT_EQ(
                dispatched(MORAY_TWOFISH, keying, moray_cpu_traits(&id), MORAY_ISA_HIGHEST).name,
                keying == MORAY_KEYING_ON_THE_FLY
                    ? "twofish-portable-on-the-fly"
                    : family + (keying ? keying_name(keying) : "full"))
                << "signature " << std::hex << id.leaf1_eax;
        }
    }
}

TEST(Dispatch, GivesSerpentTheScheduleForItsCpu) {
    EXPECT_EQ(ladder_for(MORAY_SERPENT, k486), Names{"serpent-pentium"});
    EXPECT_EQ(ladder_for(MORAY_SERPENT, kPentium), Names{"serpent-pentium"});
    EXPECT_EQ(ladder_for(MORAY_SERPENT, kPentiumMmx).back(), "serpent-pentium");
    EXPECT_EQ(ladder_for(MORAY_SERPENT, kPentiumPro), Names{"serpent-ppro"});
    EXPECT_EQ(ladder_for(MORAY_SERPENT, kPentiumII).back(), "serpent-ppro");
    EXPECT_EQ(ladder_for(MORAY_SERPENT, with_avx2(kIntel, 0x306c3)).back(), "serpent-ppro");
}

TEST(Dispatch, SerpentsDualStreamUsesMmxOnAPentiumMmxOrII) {
    for (const moray_cpuid &id : {kPentiumMmx, kPentiumII}) {
        EXPECT_EQ(dual_for(MORAY_SERPENT, id), "serpent-mmx");
        EXPECT_EQ(dual_for(MORAY_SERPENT, id, 0, MORAY_ISA_SCALAR), "none");
    }
    for (const moray_cpuid &id : {k486, kPentium, kPentiumPro}) {
        EXPECT_EQ(dual_for(MORAY_SERPENT, id), "none");
    }
    const moray_cpuid haswell = with_avx2(kIntel, 0x306c3);
    EXPECT_EQ(dual_for(MORAY_SERPENT, haswell), "serpent-sse2");
    EXPECT_EQ(dual_for(MORAY_SERPENT, haswell, 0, MORAY_ISA_MMX), "serpent-mmx");
}

TEST(Dispatch, GivesFullyKeyedTwofishADualStreamKernel) {
    for (const moray_cpuid &id : {kPentiumPro, kPentiumII, with_avx2(kIntel, 0x306c3)}) {
        EXPECT_EQ(dual_for(MORAY_TWOFISH, id), "twofish-ppro-dual");
        EXPECT_EQ(dual_for(MORAY_TWOFISH, id, MORAY_KEYING_FULL), "twofish-ppro-dual");
        EXPECT_EQ(dual_for(MORAY_TWOFISH, id, MORAY_KEYING_PARTIAL), "none");
    }
}

#endif

TEST(Dispatch, TheLowestCapLeavesOnlyC) {
    const moray_cpuid id = with_avx2(kIntel, 0x306c3);
    EXPECT_EQ(ladder_for(MORAY_TWOFISH, id, MORAY_ISA_PORTABLE),
              (Names{"twofish-portable-x2", "twofish-portable"}));
    EXPECT_EQ(ladder_for(MORAY_SERPENT, id, MORAY_ISA_PORTABLE).back(), "serpent-portable");
}

}  // namespace
