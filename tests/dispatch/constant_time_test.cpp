// Which keys are constant-time, and that it changes no byte. Whether the code keeps the promise is
// for the checks in docs/internals/checks.md.
#include <map>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/guarded.h"
#include "tools/support/cpus.h"

namespace {

constexpr unsigned kFlag = MORAY_CONSTANT_TIME;
constexpr unsigned kTables = MORAY_VARIABLE_TIME;
constexpr std::array<unsigned, 3> kServed = {0, MORAY_KEYING_ZERO, MORAY_KEYING_ON_THE_FLY};

class ConstantTime : public testing::TestWithParam<unsigned>, protected Random {
protected:
    // The output, and then the IV.
    static Bytes run(Job job, unsigned flags, unsigned second_flags, Bytes data) {
        const Key key = make_key(MORAY_TWOFISH, job.key, flags);
        const Key second = make_key(MORAY_TWOFISH, job.tweak_key, second_flags);
        const Data text = job.mode == Mode::kCbcAndMac ? message_of(data) : data;
        EXPECT_EQ(call(job, key.get(), second.get(), job.iv.data(), text.data(), text.data(),
                       text.size(), tag_of(data).data()),
                  MORAY_OK);
        data.insert(data.end(), job.iv.begin(), job.iv.end());
        return data;
    }
};
INSTANTIATE_TEST_SUITE_P(, ConstantTime, testing::ValuesIn(kServed), keying_test_name);

// The second key of XTS or of a MAC is constant-time only half of the time.
TEST_P(ConstantTime, ChangesNoByteInAnyModeAtAnyCapOrKeyLength) {
    std::map<std::string, unsigned> ways;  // one cap for each ladder
    for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
        const unsigned flags = GetParam() | cap_flag(cap);
        ways[default_subject(MORAY_TWOFISH, flags).name] = flags;
    }
    std::vector<Job> kinds = every_kind();
    std::ranges::copy(kinds_with_mac(), std::back_inserter(kinds));
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        for (Job job : kinds) {
            job.key = random_bytes(len);
            job.tweak_key = random_bytes(len);
            job.iv = random_block();
            const std::size_t extra = accepts_length(job, kBlock + 1) ? below(kBlock) : 0;
            const Bytes data = random_bytes(3 * kBlock * (1 + below(len)) + extra);
            const Bytes expected = run(job, kTables, kTables, data);
            for (const auto &[name, flags] : ways) {
                ASSERT_EQ(run(job, flags, below(2) == 0 ? flags : kTables, data), expected)
                    << job << ", on " << name;
            }
        }
    }
}

TEST_P(ConstantTime, IsTheDefaultOnEveryCpuUnderEveryCap) {
    for (const MadeUpCpu &cpu : made_up_cpus()) {
        for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
            const Subject subject = dispatched(MORAY_TWOFISH, GetParam(), cpu.traits, cap);
            EXPECT_TRUE(std::ranges::all_of(subject.rungs(), &moray_kernel::constant_time) &&
                        subject.plain().constant_time &&
                        (!subject.dual() || subject.dual()->constant_time))
                << cpu.name << ", cap " << cap;
        }
    }
}

TEST_P(ConstantTime, NeedsNoLargerKey) {
    const std::size_t size = moray_key_size(MORAY_TWOFISH, GetParam() | kFlag);
    EXPECT_GT(size, 0U);
    EXPECT_LE(size, moray_key_size(MORAY_TWOFISH, GetParam()));
}

TEST(ConstantTimeKeying, IsWaivedOrRefusedWhereTheOptionIsItsTables) {
    const Bytes bytes(16);
    for (const unsigned option : kKeyings) {
        if (std::ranges::count(kServed, option) > 0) {
            continue;
        }
        for (int cap = 0; cap <= MORAY_ISA_HIGHEST; cap++) {
            const unsigned flags = option | kFlag | cap_flag(cap);
            moray_key *key = nullptr;
            EXPECT_EQ(moray_key_new(&key, MORAY_TWOFISH, bytes.data(), bytes.size(), flags),
                      MORAY_ERROR_KEYING_NOT_CONSTANT_TIME)
                << keying_name(option) << ", cap " << cap;
            EXPECT_EQ(moray_key_size(MORAY_TWOFISH, flags), 0U);
            const Key named = make_key(MORAY_TWOFISH, bytes, option | cap_flag(cap));
            EXPECT_FALSE(moray_key_is_constant_time(named.get()));
        }
    }
}

// Calls check(variable-time, default) for keys on every CPU under every cap.
void compare_ladders(moray_cipher cipher, void (*check)(const Subject &, const Subject &)) {
    for (const MadeUpCpu &cpu : made_up_cpus()) {
        for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
            SCOPED_TRACE(cpu.name + ", cap " + std::to_string(cap));
            check(dispatched(cipher, kTables, cpu.traits, cap),
                  dispatched(cipher, 0, cpu.traits, cap));
        }
    }
}

TEST(ConstantTimeCost, IsNoneInBulkWhereTheFastestKernelKeepsThePromise) {
    compare_ladders(MORAY_TWOFISH, [](const Subject &tables, const Subject &safe) {
        if (tables.widest().constant_time) {
            EXPECT_EQ(&safe.widest(), &tables.widest()) << safe.name;
        }
    });
}

TEST(ConstantTimeCost, IsNoneForSerpent) {
    EXPECT_EQ(moray_key_size(MORAY_SERPENT, kFlag), moray_key_size(MORAY_SERPENT, 0));
    EXPECT_TRUE(moray_key_is_constant_time(make_key(MORAY_SERPENT, Bytes(16), kTables).get()));
    compare_ladders(MORAY_SERPENT, [](const Subject &tables, const Subject &safe) {
        EXPECT_EQ(safe.rungs(), tables.rungs());
        EXPECT_EQ(safe.dual(), tables.dual());
    });
}

// Were a ladder to end in C, one block would take several times as long.
TEST(ConstantTimeCost, OfOneBlockIsAVectorKernelsFromSsse3On) {
    for (const MadeUpCpu &cpu : made_up_cpus()) {
        for (const unsigned option : kServed) {
            const Subject subject =
                dispatched(MORAY_TWOFISH, option, cpu.traits, MORAY_ISA_HIGHEST);
            EXPECT_EQ(subject.narrowest().isa >= MORAY_ISA_SSSE3,
                      moray_cpu_has(cpu.traits, MORAY_CPU_SSSE3))
                << cpu.name << ", " << keying_name(option);
        }
    }
}

// These kernels take any number of blocks, up to 16 in a pass.
using PassAnswers = KernelTest;
ON_KERNELS(PassAnswers, only(lone_kernels(), [](const Subject &one) {
               return (one.flags() & kFlag) != 0 &&
                      (one.widest().batch == 1 || (one.widest().ragged && !one.widest().ctr));
           }));

TEST_P(PassAnswers, AreRightForEveryCountOfBlocksBetweenGuardPages) {
    constexpr std::size_t kLongest = (2 * 16 + 1) * kBlock;
    Guarded input(kLongest);
    Guarded output(kLongest);
    for (const bool decrypt : {false, true}) {
        const Job job = random_job({.decrypt = decrypt});
        const Key key = make_key(subject(), job.key);
        const Bytes data = random_bytes(kLongest);
        const Bytes expected = reference::result(job, data);
        for (std::size_t len = kBlock; len <= kLongest; len += kBlock) {
            const std::uint8_t *in = input.place({data.data(), len}, true);
            std::uint8_t *out = output.place(Bytes(len), true);
            ASSERT_EQ(call(job, key.get(), nullptr, nullptr, out, in, len), MORAY_OK);
            ASSERT_TRUE(std::equal(out, out + len, expected.begin())) << job << ", length " << len;
        }
    }
}

}  // namespace
