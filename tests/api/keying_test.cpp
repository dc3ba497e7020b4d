// Twofish's keying options, through the public calls.
#include <set>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/shifted.h"
#include "support/stepping.h"
#include "support/watch.h"

namespace {

class Keying : public testing::TestWithParam<unsigned>, protected Random {
protected:
    static std::size_t size() { return moray_key_size(MORAY_TWOFISH, GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(, Keying, testing::ValuesIn(keyings_of(MORAY_TWOFISH)), keying_test_name);

TEST_P(Keying, GivesTheReferencesBytesAtEveryKeyLengthAndCap) {
    const Bytes data = random_bytes(3 * kBlock);
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        const Job job = {.key = random_bytes(len)};
        const Bytes expected = reference::result(job, data);
        for (int cap = 0; cap <= MORAY_ISA_HIGHEST; cap++) {
            const Key key = make_key(MORAY_TWOFISH, job.key, GetParam() | cap_flag(cap));
            ASSERT_EQ(ecb(key.get(), data), expected) << job << ", cap " << cap;
            ASSERT_EQ(ecb(key.get(), expected, true), data) << job << ", cap " << cap;
        }
    }
}

TEST_P(Keying, RunsItsOwnKernelAndNoOtherUnderEveryCap) {
    const moray_cpu cpu = moray_this_cpu();
    std::set<std::string> traced;
    for (int cap = MORAY_ISA_PORTABLE; cap <= MORAY_ISA_HIGHEST; cap++) {
        const Subject wanted =
            dispatched(MORAY_TWOFISH, GetParam(), cpu.traits, std::min<int>(cap, cpu.max_isa));
        const Key key = make_key(MORAY_TWOFISH, random_bytes(16), GetParam() | cap_flag(cap));
        ASSERT_EQ(moray_key_kernel(key.get()), wanted.name);
        if (!traced.insert(wanted.narrowest().name).second) {
            continue;
        }
        for (const bool decrypt : {false, true}) {
            Block block{};
            const CodePath path([&] {
                (decrypt ? moray_ecb_decrypt : moray_ecb_encrypt)(key.get(), block.data(),
                                                                  block.data(), kBlock);
            });
            for (const Subject &other : lone_kernels()) {
                moray_blocks_fn *entry = other.widest().ecb[decrypt];
                EXPECT_EQ(path.enters(entry), entry == wanted.narrowest().ecb[decrypt])
                    << other.name << ", cap " << cap;
            }
        }
    }
}

TEST_P(Keying, AllocatesOnlyItsKeyAndFreesItWiped) {
    const Bytes bytes = random_bytes(32);
    const Watch watch;
    make_key(MORAY_TWOFISH, bytes, GetParam()).reset();
    ASSERT_EQ(watch.requests("malloc").size(), 1U);
    EXPECT_EQ(watch.requests("malloc")[0].size, size());
    ASSERT_EQ(watch.requests("free").size(), 1U);
    EXPECT_TRUE(watch.requests("free")[0].zeroed);
    EXPECT_EQ(watch.requests("mmap").size(),
              default_subject(MORAY_TWOFISH, GetParam()).compiles() ? 1U : 0U);
}

TEST_P(Keying, HasTheTimingThatItAsksForUnderEveryCap) {
    for (int cap = 0; cap <= MORAY_ISA_HIGHEST; cap++) {
        const Key key = make_key(MORAY_TWOFISH, Bytes(16), GetParam() | cap_flag(cap));
        EXPECT_EQ(moray_key_is_constant_time(key.get()), (GetParam() & MORAY_CONSTANT_TIME) != 0)
            << "cap " << cap;
    }
}

std::vector<unsigned> all_but_compiled() {
    std::vector<unsigned> keyings = keyings_of(MORAY_TWOFISH);
    std::erase(keyings, MORAY_KEYING_COMPILED | MORAY_VARIABLE_TIME);
    return keyings;
}

using KeyingInPlace = Keying;
INSTANTIATE_TEST_SUITE_P(, KeyingInPlace, testing::ValuesIn(all_but_compiled()), keying_test_name);

TEST_P(KeyingInPlace, NeedsExactlyItsSizeAndWipesAllOfIt) {
    const Job job = {.key = random_bytes(32)};
    const Bytes data = random_bytes(kBlock);
    Shifted storage(Bytes(size(), 1), MORAY_KEY_ALIGNMENT);
    moray_key *key = storage.key();
    const auto init = [&](std::size_t room) {
        return moray_key_init(key, room, MORAY_TWOFISH, job.key.data(), job.key.size(), GetParam());
    };
    const auto contents = [&] { return Bytes(storage.data(), storage.data() + size()); };
    const Watch watch;
    EXPECT_EQ(init(size() - 1), MORAY_ERROR_KEY_STORAGE_SIZE);
    EXPECT_EQ(contents(), Bytes(size(), 1));
    ASSERT_EQ(init(size()), MORAY_OK);
    EXPECT_EQ(ecb(key, data), reference::result(job, data));
    moray_key_wipe(key);
    EXPECT_EQ(contents(), Bytes(size()));
    EXPECT_TRUE(storage.surroundings_intact());
    EXPECT_TRUE(watch.requests().empty());
}

TEST(KeySizes, FallWithTheWorkDoneAtSetUp) {
    const auto size = [](unsigned flags) { return moray_key_size(MORAY_TWOFISH, flags); };
    EXPECT_LE(size(MORAY_KEYING_COMPILED), std::size_t{MORAY_KEY_MAX_SIZE});
    EXPECT_LE(size(MORAY_KEYING_FULL), size(0));
    EXPECT_LT(size(MORAY_KEYING_PARTIAL), size(MORAY_KEYING_FULL));
    EXPECT_LT(size(MORAY_KEYING_MINIMAL), size(MORAY_KEYING_FULL));
    EXPECT_LT(size(MORAY_KEYING_ZERO), size(MORAY_KEYING_PARTIAL));
    EXPECT_LT(size(MORAY_KEYING_ZERO), size(MORAY_KEYING_MINIMAL));
    EXPECT_LE(size(MORAY_KEYING_ZERO), 512U);
    EXPECT_LT(size(MORAY_KEYING_ON_THE_FLY), size(MORAY_KEYING_ZERO));
    EXPECT_LE(size(MORAY_KEYING_ON_THE_FLY), 96U);
}

}  // namespace
