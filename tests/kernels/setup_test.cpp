// The faster set-ups, against their layouts' own code, and the sizes of schedules.
#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/setups.h"
#include "tools/support/cpus.h"

namespace {

constexpr std::uint8_t kUnwritten = 0xa5;

std::size_t whole_size(const moray_layout &layout) {
    return moray_layout_offset(&layout) + layout.size;
}

Bytes by_own_code(const moray_layout &layout, const Bytes &key) {
    Bytes schedules(whole_size(layout), kUnwritten);
    moray_plain_layout(&layout)->expand(schedules.data(), key.data(), key.size(), nullptr);
    if (layout.derive) {
        layout.derive(&schedules[moray_layout_offset(&layout)], schedules.data());
    }
    return schedules;
}

class SetUps : public testing::TestWithParam<SetUpRow>, protected Random {
protected:
    void SetUp() override {
        if (!GetParam().runs_here()) {
            GTEST_SKIP() << "this CPU cannot run " << GetParam().row->name;
        }
    }

    static const moray_layout &layout() { return *GetParam().layout; }
    static void expand(std::uint8_t *schedules, const std::uint8_t *key, std::size_t len) {
        GetParam().row->expand(schedules, key, len, nullptr);
    }
};
INSTANTIATE_TEST_SUITE_P(, SetUps, testing::ValuesIn(all_set_ups()), set_up_test_name);

TEST_P(SetUps, GiveTheSameBytesAtEveryKeyLengthBesideGuardPages) {
    const Bytes unwritten(whole_size(layout()), kUnwritten);
    Guarded key_memory(MORAY_MAX_KEY_BYTES);
    Guarded memory(unwritten.size());
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        for (const Bytes &key : {random_bytes(len), Bytes(len, 0xff), Bytes(len, 0)}) {
            for (const bool at_end : {false, true}) {
                std::uint8_t *schedules = memory.place(unwritten, at_end);
                expand(schedules, key_memory.place(key, at_end), len);
                ASSERT_EQ(Bytes(schedules, schedules + unwritten.size()),
                          by_own_code(layout(), key))
                    << "a key of " << len;
            }
        }
    }
}

TEST_P(SetUps, TakeAKeyFromInsideTheScheduleAtEachAlignment) {
    const std::size_t size = whole_size(layout());
    for (std::size_t offset = 0; offset < 64; offset += MORAY_KEY_ALIGNMENT) {
        const Bytes key = random_bytes(MORAY_MAX_KEY_BYTES - offset / 2);
        Bytes memory(offset + size, kUnwritten);
        std::ranges::copy(key, &memory[2 * offset]);
        expand(&memory[offset], &memory[2 * offset], key.size());
        memory.erase(memory.begin(), memory.begin() + static_cast<std::ptrdiff_t>(offset));
        ASSERT_EQ(memory, by_own_code(layout(), key)) << "at " << offset;
    }
}

TEST(SetUpChoice, KeepsWithinTheCpuAndTheCapAndUsesEveryRow) {
    for (const SetUpRow &set_up : all_set_ups()) {
        bool used = false;
        for (const MadeUpCpu &cpu : made_up_cpus()) {
            for (int cap = 0; cap <= MORAY_ISA_HIGHEST; cap++) {
                if (moray_choose_set_up(set_up.layout, cpu.traits, static_cast<moray_isa>(cap)) ==
                    set_up.row->expand) {
                    used = true;
                    EXPECT_TRUE(set_up.row->isa <= cap &&
                                moray_cpu_has(cpu.traits, set_up.row->needs))
                        << set_up.row->name << " on " << cpu.name << " under cap " << cap;
                }
            }
        }
        EXPECT_TRUE(used) << set_up.row->name;
    }
}

// 0 if no kernel serves the flags. Unless they insist, the key may turn out to be of either timing.
std::size_t size_for_any_kernel(moray_cipher cipher, unsigned keying, unsigned timing) {
    const moray_registry &registry = *moray_registry_of(cipher);
    std::size_t largest = 0;
    for (const moray_kernel &kernel : std::span(registry.kernels, registry.kernel_count)) {
        if (kernel.keyings & (keying ? keying : unsigned{MORAY_KEYING_DEFAULT}) &&
            (timing != MORAY_CONSTANT_TIME || moray_kernel_is_constant_time(&kernel))) {
            largest = std::max(largest, sizeof(moray_key) + whole_size(*kernel.layout));
        }
    }
    return largest;
}

TEST(KeySizes, AreTheLargestThatAnyKernelNeeds) {
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        for (const unsigned keying : kKeyings) {
            for (const unsigned timing :
                 std::initializer_list<unsigned>{0, MORAY_VARIABLE_TIME, MORAY_CONSTANT_TIME}) {
                EXPECT_EQ(moray_key_size(cipher, keying | timing),
                          size_for_any_kernel(cipher, keying, timing))
                    << keying_name(keying) << ", timing " << timing;
            }
        }
    }
}

}  // namespace
