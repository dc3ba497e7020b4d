#include "reference/tapes.h"
#include "support/fixtures.h"

namespace {

using Ctr = KernelTest;
ON_KERNELS(Ctr, only(all_subjects(), stands_for_its_modes));

// carry_test has each fused kernel in full. Here a call also steps down its ladder, goes in chunks
// or ends inside a block.
TEST_P(Ctr, CarriesAtEveryLength) {
    const Job job = random_job({.mode = Mode::kCtr});
    const Key key = make_key(subject(), job.key);
    const auto call = [&](auto *out, auto *in, std::size_t len, Block &counter) {
        ASSERT_EQ(moray_ctr(key.get(), counter.data(), out, in, len), MORAY_OK);
    };
    const std::size_t position_step = by_effort(127, 13, 1);
    for (const Tape &tape : tapes_for(job, 2 * subject().widest().batch + 1)) {
        for (const std::size_t short_by : {0, 5}) {
            ASSERT_EQ(
                first_fault(call, tape, {.position_step = position_step, .short_by = short_by}), "")
                << short_by << " bytes short";
        }
    }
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
