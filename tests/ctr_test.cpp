#include "reference/reference.h"
#include "support/fixtures.h"

namespace {

using Ctr = KernelTest;
ON_KERNELS(Ctr, only(all_subjects(), stands_for_its_modes));

// The upper bytes are random, as all-ones would hide a carry that goes to the wrong place.
TEST_P(Ctr, CarriesOutOfEveryByteInEveryLane) {
    const std::size_t blocks = 2 * subject().widest().batch + 1;
    const Bytes data = random_bytes(blocks * kBlock);
    Job job = random_job({.mode = Mode::kCtr});
    const Key key = make_key(subject(), job.key);
    for (std::size_t carrying_bytes = 1; carrying_bytes <= kBlock; carrying_bytes++) {
        // A kernel's own additions have a power of two of bytes, so the other carries are sampled.
        const std::size_t step =
            std::has_single_bit(carrying_bytes) ? by_effort(11, 1, 1) : by_effort(127, 7, 1);
        for (std::size_t lane = carrying_bytes % step; lane < blocks; lane += step) {
            job.iv = random_block();
            std::fill(job.iv.end() - carrying_bytes, job.iv.end(), 0xff);
            job.iv.back() -= lane;

            Block counter = job.iv;
            Bytes out(data.size());
            ASSERT_EQ(moray_ctr(key.get(), counter.data(), out.data(), data.data(), data.size()),
                      MORAY_OK);
            ASSERT_EQ(out, reference::run(job, data)) << carrying_bytes << " bytes, lane " << lane;
            ASSERT_EQ(counter, job.iv) << carrying_bytes << " bytes, lane " << lane;
        }
    }
}

// A signed comparison would see a carry here.
TEST_P(Ctr, DoesNotCarryHalfwayThroughTheLowerHalf) {
    Job job = random_job({.mode = Mode::kCtr});
    job.iv = to_block(from_hex("0123456789abcdef7ffffffffffffffd"));
    const Bytes data = random_bytes(2 * batch_bytes() + 4 * kBlock);
    EXPECT_EQ(result_of(prepare(subject(), job), data), reference::result(job, data));
}

TEST_P(Ctr, MovesByOneForEachBlockBegun) {
    const Key key = make_key(subject(), random_bytes(32));
    Block counter = to_block(from_hex("fffffffffffffffffffffffffffffffe"));
    Bytes data(2 * kBlock + 1);
    ASSERT_EQ(moray_ctr(key.get(), counter.data(), data.data(), data.data(), data.size()),
              MORAY_OK);
    EXPECT_EQ(counter, to_block(from_hex("00000000000000000000000000000001")));
}

}  // namespace
