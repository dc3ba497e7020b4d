// Heap, stack and threads.
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <thread>

#include "support/dead_stack.h"
#include "support/fixtures.h"
#include "support/watch.h"

namespace {

constexpr std::size_t kStackLimit = 8192;

std::size_t stack_used(const std::function<void()> &work) { return dead_stack(work).size(); }

TEST(StackProbe, SeesALargeFrame) {
    const auto large = [] {
        std::array<volatile std::uint8_t, kStackLimit> frame;
        frame[0] = 0;
    };
    EXPECT_GE(stack_used(large), kStackLimit);
}

TEST(Allocation, FailureIsAnError) {
    const Bytes bytes(32);
    moray_key *key = nullptr;
    const Watch watch("malloc", ENOMEM);
    EXPECT_EQ(moray_key_new(&key, MORAY_SERPENT, bytes.data(), bytes.size(), 0),
              MORAY_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(key, nullptr);
}

using Resources = KernelTest;
ON_EVERY_KERNEL(Resources);
ON_KERNELS_AS(Dual, Resources, dual_kernels());

TEST_P(Resources, CallsAllocateNothingAndUseLittleStack) {
    std::vector<Job> kinds = every_kind();
    std::ranges::copy(kinds_with_mac(), std::back_inserter(kinds));
    for (const Job &kind : kinds) {
        const std::vector<std::size_t> lengths = {48, 2544, 2543, 48 << 10};
        for (const std::size_t len : by_effort({1584}, lengths, lengths)) {
            if (!accepts_length(kind, len)) {
                continue;
            }
            const Operation operation = prepare(subject(), random_job(kind));
            Bytes data(len);
            const Watch watch;
            EXPECT_LT(stack_used([&] { operation(data); }), kStackLimit)
                << kind << ", length " << len;
            EXPECT_TRUE(watch.requests().empty()) << kind;
        }
    }
}

TEST_P(Resources, KeySetUpUsesLittleStack) {
    const Bytes bytes = random_bytes(32);
    const Key key = make_key(subject(), bytes);
    moray_key_wipe(key.get());
    EXPECT_LT(stack_used([&] { set_key(key.get(), subject(), bytes.data(), bytes.size()); }),
              kStackLimit);
}

TEST_P(Resources, ThreadsShareAKey) {
    const Operation operation =
        prepare(subject(), random_job({.mode = Mode::kXtsSectors, .sector_size = 528}));
    const Bytes data = random_bytes(std::size_t{528} * 100);
    const Bytes expected = result_of(operation, data);
    std::atomic<int> wrong = 0;
    std::array<std::thread, 4> threads;
    for (std::thread &thread : threads) {
        thread = std::thread([&] {
            for (int repeat = 0; repeat < 10; repeat++) {
                wrong += result_of(operation, data) == expected ? 0 : 1;
            }
        });
    }
    std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::thread::join));
    EXPECT_EQ(wrong, 0);
}

}  // namespace
