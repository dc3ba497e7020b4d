#include "reference/reference.h"
#include "support/composed.h"
#include "tools/support/peers/peers.h"

namespace {

class Xts : public KernelTest {
protected:
    // Against Nettle, which is fast enough for long inputs. In place and not, and both ways.
    void check(Job job, std::size_t len) {
        const Bytes data = random_bytes(len);
        const Key key = make_key(subject(), job.key);
        const Key tweak_key = make_key(subject(), job.tweak_key);
        for (const bool decrypt : {false, true}) {
            job.decrypt = decrypt;
            const Bytes expected = result_of(peers::nettle().ways[0](job), data);
            Bytes out(len);
            ASSERT_EQ(
                call(job, key.get(), tweak_key.get(), job.iv.data(), out.data(), data.data(), len),
                MORAY_OK);
            ASSERT_TRUE(out == expected) << job << ", length " << len;
            out = data;
            ASSERT_EQ(
                call(job, key.get(), tweak_key.get(), job.iv.data(), out.data(), out.data(), len),
                MORAY_OK);
            ASSERT_TRUE(out == expected) << job << ", in place";
        }
    }
};
ON_KERNELS(Xts, only(all_subjects(), stands_for_its_modes));

TEST_P(Xts, StealsRightUnderManyTweaks) {
    for (std::size_t len = kBlock + 1; len < 2 * kBlock; len++) {
        for (int tweak = 0; tweak < 16; tweak++) {
            check(random_job({.mode = Mode::kXts}), len);
        }
    }
}

TEST_P(Xts, SectorsOfManySizesAndCounts) {
    using List = std::vector<std::size_t>;
    const List sizes = {16, 17, 32, 48, 256, 448, 512, 520, 528, 4096, 4160};
    const List counts = {1, 2, 3, 17, 31, 32, 33, 63, 64, 65};
    for (const std::size_t size : by_effort({48, 512, 1064}, sizes, sizes)) {
        for (const std::size_t count : by_effort({3, 65}, counts, counts)) {
            if (size * count <= by_effort<std::size_t>(4000, 40000, SIZE_MAX)) {
                check(random_job({.mode = Mode::kXtsSectors, .sector_size = size}), size * count);
            }
        }
    }
}

TEST_P(Xts, SectorNumbersCross32And64Bits) {
    for (const std::uint64_t boundary : {std::uint64_t{1} << 32, std::uint64_t{0}}) {
        for (const std::uint64_t step : {std::uint64_t{1}, std::uint64_t{8}, ~std::uint64_t{0}}) {
            Job job =
                random_job({.mode = Mode::kXtsSectors, .sector_size = 512, .tweak_step = step});
            job.first_tweak = boundary - 20 * step;
            check(job, 40 * job.sector_size);
        }
    }
}

// LUKS2 and plain dm-crypt number their larger sectors in units of 512 bytes.
TEST_P(Xts, Luks2StepGivesEachSectorTheTweakOfItsOffset) {
    for (const std::size_t size : {1024, 2048, 4096}) {
        Job job =
            random_job({.mode = Mode::kXtsSectors, .sector_size = size, .tweak_step = size / 512});
        job.first_tweak = 0;
        const Bytes data = random_bytes(5 * size);
        const Bytes disk = result_of(prepare(subject(), job), data);
        for (std::size_t at = 0; at < data.size(); at += size) {
            job.mode = Mode::kXts;
            job.iv = {static_cast<std::uint8_t>(at / 512)};
            const Bytes sector = reference::result(job, {&data[at], &data[at] + size});
            ASSERT_TRUE(std::equal(sector.begin(), sector.end(), &disk[at]))
                << size << " at " << at;
        }
    }
}

// The limit is the mode's, so the kernels that this CPU gives a key stand for the rest.
using LongXts = KernelTest;
ON_KERNELS(LongXts, testing_in_full() ? all_subjects() : default_subjects());

TEST_P(LongXts, TheLargestUnit) {
    const Job job = random_job({.mode = Mode::kXts});
    const Bytes data(MORAY_XTS_MAX_UNIT_SIZE, 0x5a);
    EXPECT_TRUE(result_of(prepare(subject(), job), data) ==
                result_of(peers::gcrypt().ways[0](job), data));
}

}  // namespace
