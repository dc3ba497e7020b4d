// Dispatch by length: which rungs of a ladder a call reaches, on any CPU.
#include <algorithm>

#include "support/fixtures.h"
#include "support/spy.h"

namespace {

class Ladders : public testing::TestWithParam<Subject> {
protected:
    static std::size_t blocks_on(const moray_kernel *kernel) {
        std::size_t blocks = 0;
        for (const Spy::Call &call : Spy::calls) {
            blocks += call.kernel == kernel ? call.blocks : 0;
        }
        return blocks;
    }

    // Calls check(kind, blocks) after a call of each parallel mode at each length.
    void at_every_length(const std::function<void(const Job &, std::size_t)> &check) {
        for (const Job &kind : every_kind()) {
            if (kind.mode == Mode::kXtsSectors || (kind.mode == Mode::kCbc && !kind.decrypt)) {
                continue;
            }
            for (std::size_t blocks = 1; blocks <= 3 * rungs[0]->batch && !HasFailure(); blocks++) {
                ASSERT_EQ(spy.run(kind, blocks * kBlock), MORAY_OK);
                check(kind, blocks);
            }
        }
    }

    Spy spy{GetParam()};
    std::vector<const moray_kernel *> rungs = GetParam().rungs();
};
ON_KERNELS(Ladders, ladders());

TEST_P(Ladders, GiveOnlyTheirOwnRungsOnlyWhatTheyTake) {
    at_every_length([&](const Job &kind, std::size_t blocks) {
        ASSERT_FALSE(Spy::calls.empty());
        for (const auto &[kernel, given] : Spy::calls) {
            ASSERT_TRUE(std::ranges::count(rungs, kernel) && given &&
                        (kernel->ragged || given % kernel->batch == 0))
                << kind << ", " << blocks << " blocks: " << kernel->name << " got " << given;
        }
    });
}

// Each rung takes the whole batches that reach it, and one more only from its pad_from blocks on.
TEST_P(Ladders, NeverPayForABatchThatIsTooWide) {
    at_every_length([&](const Job &kind, std::size_t blocks) {
        std::size_t left = blocks;
        for (const moray_kernel *rung : rungs) {
            const std::size_t rest = left % rung->batch;
            const bool pads = rest > 0 && rest >= moray_pad_from(rung, GetParam().timing());
            const std::size_t last = rung->ragged ? rest : rung->batch;
            const std::size_t tweak = kind.xts() && rung == rungs.back() ? 1 : 0;
            ASSERT_EQ(blocks_on(rung), left - rest + (pads ? last : 0) + tweak)
                << kind << ", " << blocks << " blocks, on " << rung->name;
            left = pads ? 0 : rest;
        }
    });
}

TEST_P(Ladders, KeepSerialWorkAndSingleBlocksOnTheLastRung) {
    for (const auto &[mode, blocks] :
         {std::pair{Mode::kCbc, 2U * MORAY_MAX_BATCH}, {Mode::kEcb, 1}}) {
        ASSERT_EQ(spy.run({.mode = mode}, blocks * kBlock), MORAY_OK);
        EXPECT_EQ(blocks_on(rungs.back()), blocks);
        EXPECT_EQ(Spy::calls.front().kernel, rungs.back());
    }
}

TEST_P(Ladders, FillWideBatchesFromSmallSectors) {
    const std::size_t sectors = MORAY_MAX_BATCH;
    ASSERT_EQ(spy.run({.mode = Mode::kXtsSectors, .sector_size = 48}, sectors * 48), MORAY_OK);
    EXPECT_EQ(blocks_on(rungs[0]), sectors * (48 / kBlock + 1));  // the tweaks too
}

using DualLadders = Ladders;
ON_KERNELS(DualLadders, dual_kernels());

TEST_P(DualLadders, GiveWholeBatchesToTheDualStreamKernel) {
    const Subject &subject = GetParam();
    for (const Job &kind : kinds_with_mac()) {
        ASSERT_EQ(spy.run(kind, rungs[0]->batch * kBlock), MORAY_OK);
        ASSERT_EQ(Spy::dual_calls.size(), subject.dual_entry(kind.decrypt) ? 1U : 0U) << kind;
        for (const auto &[dual, in_batches, blocks] : Spy::dual_calls) {
            EXPECT_EQ(dual, subject.dual());
            EXPECT_EQ(in_batches, kind.decrypt && dual->decrypt_batches);
            EXPECT_EQ(blocks, rungs[0]->batch);
            EXPECT_TRUE(Spy::calls.empty());
        }
    }
}

}  // namespace
