// The rows of key set-up, against the layouts' own code, and the sizes of schedules.
#include <set>

#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/setups.h"
#include "tools/support/cpus.h"

namespace {

constexpr std::uint8_t kUnwritten = 0xa5;

std::size_t whole_size(SetUpRow row) {
    return row->plain->size + (row->derived ? row->derived->size : 0);
}

// The last row that derives a layout asks least of the CPU. Known answers vouch for it.
Bytes by_plainest_code(SetUpRow row, const Bytes &key) {
    Bytes schedules(whole_size(row), kUnwritten);
    row->plain->expand(schedules.data(), key.data(), key.size(), nullptr);
    moray_derive_fn *derive = nullptr;
    for (SetUpRow other : all_set_ups()) {
        if (other->derive && other->plain == row->plain && other->derived == row->derived) {
            derive = other->derive;
        }
    }
    if (derive) {
        derive(&schedules[row->plain->size], schedules.data());
    }
    return schedules;
}

class SetUps : public RowTest<moray_set_up> {
protected:
    static void set_up(std::uint8_t *schedules, const std::uint8_t *key, std::size_t len) {
        const moray_set_up &row = *GetParam();
        (row.expand ? row.expand : row.plain->expand)(schedules, key, len, nullptr);
        if (row.derive) {
            row.derive(schedules + row.plain->size, schedules);
        }
    }
};
ON_ROWS(SetUps, all_set_ups());

TEST_P(SetUps, GiveTheSameBytesAtEveryKeyLengthBesideGuardPages) {
    const Bytes unwritten(whole_size(GetParam()), kUnwritten);
    Guarded key_memory(MORAY_MAX_KEY_BYTES);
    Guarded memory(unwritten.size());
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        for (const Bytes &key : {random_bytes(len), Bytes(len, 0xff), Bytes(len, 0)}) {
            for (const bool at_end : {false, true}) {
                std::uint8_t *schedules = memory.place(unwritten, at_end);
                set_up(schedules, key_memory.place(key, at_end), len);
                ASSERT_EQ(Bytes(schedules, schedules + unwritten.size()),
                          by_plainest_code(GetParam(), key))
                    << "a key of " << len;
            }
        }
    }
}

TEST_P(SetUps, TakeAKeyFromInsideTheScheduleAtEachAlignment) {
    const std::size_t size = whole_size(GetParam());
    for (std::size_t offset = 0; offset < 64; offset += MORAY_KEY_ALIGNMENT) {
        const Bytes key = random_bytes(MORAY_MAX_KEY_BYTES - offset / 2);
        Bytes memory(offset + size, kUnwritten);
        std::ranges::copy(key, &memory[2 * offset]);
        set_up(&memory[offset], &memory[2 * offset], key.size());
        memory.erase(memory.begin(), memory.begin() + static_cast<std::ptrdiff_t>(offset));
        ASSERT_EQ(memory, by_plainest_code(GetParam(), key)) << "at " << offset;
    }
}

TEST(SetUpChoice, KeepsWithinTheCpuAndTheCapAndUsesEveryRow) {
    std::set<SetUpRow> used;
    const auto check = [&](const Subject &subject, const MadeUpCpu &cpu, std::uint32_t traits) {
        const moray_set_up_plan plan = moray_plan_set_up(&subject.ladder, traits);
        for (SetUpRow row : all_set_ups()) {
            if (row->expand ? row->expand == plan.expand : row->derive == plan.derive) {
                used.insert(row);
                EXPECT_TRUE(row->isa <= subject.ladder.max_isa &&
                            moray_cpu_has(cpu.traits, row->needs))
                    << row->name << " for " << subject.name << " on " << cpu.name;
            }
        }
    };
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        for (const unsigned keying : keyings_of(cipher)) {
            for (const MadeUpCpu &cpu : made_up_cpus()) {
                for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
                    const Subject subject = dispatched(cipher, keying, cpu.traits, cap);
                    check(subject, cpu, cpu.traits);
                    check(subject, cpu, 0);  // as with large tables
                }
            }
        }
    }
    for (SetUpRow row : all_set_ups()) {
        EXPECT_TRUE(used.contains(row)) << row->name;
    }
}

// 0 if no kernel serves the flags. Unless they insist, the key may turn out to be of either timing.
std::size_t size_for_any_kernel(moray_cipher cipher, unsigned keying, unsigned timing) {
    const auto serves = [&](const moray_kernel *kernel) {
        return kernel->keyings & (keying ? keying : unsigned{MORAY_KEYING_DEFAULT});
    };
    std::size_t largest = 0;
    for (const Subject &subject : all_subjects()) {
        if (subject.cipher() == cipher && std::ranges::all_of(subject.rungs(), serves) &&
            (timing != MORAY_CONSTANT_TIME || subject.timing() == MORAY_TIMING_CONSTANT)) {
            largest = std::max(largest, sizeof(moray_key) + moray_schedules_size(&subject.ladder));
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
