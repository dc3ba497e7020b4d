// The registry's rules, and those that dispatch keeps on any CPU.
#include <algorithm>
#include <bit>
#include <set>

#include "support/fixtures.h"
#include "tools/support/cpus.h"

namespace {

TEST(Registry, RowsKeepTheRules) {
    std::set<std::string> names;
    std::set<moray_blocks_fn *> entry_points;
    for (const Subject &subject : lone_kernels()) {
        SCOPED_TRACE(subject.name);
        const moray_kernel &kernel = subject.widest();
        EXPECT_TRUE(names.insert(kernel.name).second);
        EXPECT_TRUE(std::has_single_bit(kernel.batch));
        EXPECT_LE(kernel.batch,
                  std::size_t{kernel.ragged ? MORAY_MAX_BATCH : MORAY_MAX_PADDED_BATCH});
        EXPECT_LE(kernel.pad_from, kernel.batch);
        EXPECT_TRUE(kernel.batch == 1 || kernel.pad_from > 1);
        EXPECT_TRUE(kernel.ecb[MORAY_ENCRYPT] && kernel.ecb[MORAY_DECRYPT]);
        EXPECT_LE(kernel.beside_tables.pad_from, kernel.constant_time ? kernel.batch : 0);
        EXPECT_EQ(subject.plain().constant_time, kernel.constant_time);
        // No kernel has a second row.
        EXPECT_TRUE(entry_points.insert(kernel.ecb[MORAY_ENCRYPT]).second);
    }
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        // A ladder has four bits for the row's number.
        EXPECT_LE(moray_registry_of(cipher)->dual_count, std::size_t{MORAY_NO_DUAL});
    }
    for (const Subject &subject : dual_kernels()) {
        EXPECT_TRUE(names.insert(subject.name).second) << subject.name;
        EXPECT_TRUE(subject.dual()->cbc_and_mac[MORAY_ENCRYPT]) << subject.name;
        EXPECT_EQ(subject.dual()->constant_time, subject.narrowest().constant_time) << subject.name;
    }
}

// Only a kernel's name says which option it really is. C runs compiled keying as full keying.
bool has_name_of_option(const moray_kernel &kernel, unsigned keying) {
    if (keying & MORAY_CONSTANT_TIME) {
        return kernel.constant_time;
    }
    keying = option_of(keying);
    const bool fully_keyed = keying == 0 || keying == MORAY_KEYING_FULL ||
                             (keying == MORAY_KEYING_COMPILED && kernel.isa == MORAY_ISA_PORTABLE);
    return std::ranges::all_of(kKeyings, [&](unsigned option) {
        const bool named = std::string(kernel.name).ends_with(keying_name(option));
        return fully_keyed ? !named || option == MORAY_KEYING_FULL : named == (option == keying);
    });
}

void check_choice(moray_cipher cipher, unsigned keying, std::uint32_t traits, int cap) {
    const Subject subject = dispatched(cipher, keying, traits, cap);
    const auto fits = [&](const auto &row) {
        return row.isa <= cap && moray_cpu_has(traits, row.needs) &&
               moray_plain_layout(row.layout, subject.timing()) == &subject.plain();
    };
    const moray_kernel *reader = moray_last_reader(&subject.ladder);
    ASSERT_EQ(subject.narrowest().batch, 1U);
    for (std::size_t rung = 0; rung < subject.ladder.count; rung++) {
        const moray_kernel &kernel = *moray_rung(&subject.ladder, rung);
        ASSERT_TRUE(fits(kernel) && has_name_of_option(kernel, keying)) << kernel.name;
        ASSERT_TRUE(!moray_is_derived(kernel.layout) || kernel.layout == reader->layout)
            << kernel.name;
    }
    ASSERT_TRUE(!subject.dual() || fits(*subject.dual())) << subject.dual()->name;
    ASSERT_EQ(moray_plan_set_up(&subject.ladder, 0).derive != nullptr,
              moray_is_derived(reader->layout))
        << reader->name;
    ASSERT_LE(sizeof(moray_key) + moray_schedules_size(&subject.ladder),
              moray_key_size(cipher, keying));
    if (keying & MORAY_CONSTANT_TIME) {
        return;
    }
    const bool nasm = cap > MORAY_ISA_PORTABLE && option_of(keying) != MORAY_KEYING_ON_THE_FLY;
    ASSERT_EQ(subject.narrowest().isa > MORAY_ISA_PORTABLE, nasm);
    ASSERT_EQ(subject.compiles(), nasm && option_of(keying) == MORAY_KEYING_COMPILED);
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

// A row that no CPU gets is dead code, or lacks its CPU in support/cpus.cpp.
TEST(Dispatch, UsesEveryRow) {
    std::set<std::string> used;
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        for (const unsigned keying : keyings_of(cipher)) {
            for (const MadeUpCpu &cpu : made_up_cpus()) {
                // The portable kernels are for other architectures. No other cap earns a row.
                for (const int cap : {MORAY_ISA_PORTABLE, MORAY_ISA_HIGHEST}) {
                    const Subject subject = dispatched(cipher, keying, cpu.traits, cap);
                    for (const moray_kernel *kernel : subject.rungs()) {
                        used.insert(kernel->name);
                    }
                    used.insert(subject.dual() ? subject.dual()->name : "");
                }
            }
        }
    }
    for (const std::vector<Subject> &rows : {lone_kernels(), dual_kernels()}) {
        for (const Subject &row : rows) {
            EXPECT_TRUE(used.contains(row.name)) << row.name;
        }
    }
}

}  // namespace
