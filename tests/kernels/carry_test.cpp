// The entry points that fuse a mode, called directly: every carry, at each position and length.
#include <bit>
#include <cstring>

#include "reference/blocks.h"
#include "reference/reference.h"
#include "reference/tapes.h"
#include "support/composed.h"

namespace {

using reference::operator^;  // NOLINT(misc-unused-using-decls): clang-tidy misses its uses

struct Entry {
    Job kind;
    moray_chained_fn *function;
};

std::vector<Entry> entries_of(const moray_kernel &kernel) {
    std::vector<Entry> entries = {
        {{.mode = Mode::kCtr}, kernel.ctr},
        {{.mode = Mode::kGcm}, kernel.ctr32},
        {{.mode = Mode::kXts}, kernel.xts[MORAY_ENCRYPT]},
        {{.mode = Mode::kXts, .decrypt = true}, kernel.xts[MORAY_DECRYPT]},
        {{.mode = Mode::kCbc}, kernel.cbc[MORAY_ENCRYPT]},
        {{.mode = Mode::kCbc, .decrypt = true}, kernel.cbc[MORAY_DECRYPT]},
        {{.mode = Mode::kCfb, .decrypt = true}, kernel.cfb_decrypt},
    };
    std::erase_if(entries, [](const Entry &entry) { return entry.function == nullptr; });
    return entries;
}

bool fuses_a_mode(const Subject &subject) { return !entries_of(subject.widest()).empty(); }

class CarryTest : public KernelTest {
protected:
    static const moray_kernel &kernel() { return subject().widest(); }

    // The widest kernels take two batches at a time, then one, and then what is left.
    static std::size_t longest() { return 4 * kernel().batch; }

    // The last position of each length is every position once, which is all that an emulator has
    // time for.
    static std::size_t position_step() { return by_effort<std::size_t>(127, 1, 1); }

    void SetUp() override {
        KernelTest::SetUp();
        if (!IsSkipped()) {
            key_ = make_key(subject(), key_bytes_);
        }
    }

    [[nodiscard]] Job keyed(Job kind) const {
        kind.cipher = subject().cipher();
        kind.key = key_bytes_;
        return kind;
    }
    [[nodiscard]] const moray_key *key() const { return key_.get(); }
    [[nodiscard]] const void *schedule() const { return moray_schedule(key(), &kernel()); }

private:
    Bytes key_bytes_ = random_bytes(32);
    Key key_{nullptr, moray_key_free};
};

// Modes with one chain

class ChainCarries : public CarryTest {
protected:
    static Pieces pieces() { return {kernel().ragged ? 1 : kernel().batch, position_step()}; }

    ChainedCall call_of(const Entry &entry) {
        return [=, schedule = schedule()](auto *out, auto *in, std::size_t len, Block &chain) {
            entry.function(schedule, out, in, len / kBlock, chain.data());
        };
    }
};
ON_KERNELS(ChainCarries, only(lone_kernels(), fuses_a_mode));

TEST_P(ChainCarries, AtEveryPositionOfEveryLength) {
    for (const Entry &entry : entries_of(kernel())) {
        for (const Tape &tape : tapes_for(keyed(entry.kind), longest())) {
            EXPECT_EQ(first_fault(call_of(entry), tape, pieces()), "") << entry.kind;
        }
    }
}

// Each fault needs one length, one position and one kind of carry.
TEST_P(ChainCarries, APlantedFaultIsCaught) {
    if (testing_emulated()) {
        GTEST_SKIP() << "left out: an emulated run samples the positions";
    }
    for (const Entry &entry : entries_of(kernel())) {
        const std::vector<Tape> tapes = tapes_for(keyed(entry.kind), longest());
        const Tape &tape = tapes[below(tapes.size())];
        for (const bool in_chain : {false, true}) {
            const std::size_t blocks = pieces().unit * (1 + below(longest() / pieces().unit));
            const std::size_t position = below(blocks);
            const auto faulty = [&, call = call_of(entry)](auto *out, auto *in, std::size_t len,
                                                           Block &chain) {
                const bool strikes =
                    len == blocks * kBlock && chain == tape.chains[tape.middle() - position];
                call(out, in, len, chain);
                (in_chain ? chain[7] : out[position * kBlock]) ^= strikes;
            };
            EXPECT_NE(first_fault(faulty, tape, pieces()), "")
                << entry.kind << ", position " << position << " of " << blocks;
        }
    }
}

// EAX's keystream, in the shadow of its MAC

using ShadowCarries = CarryTest;
ON_KERNELS(ShadowCarries, shadow_kernels());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(ShadowCarries);  // 32-bit code has none

TEST_P(ShadowCarries, AtEveryPositionOfEachNumberOfBatches) {
    for (moray_dual_fn *function : subject().dual()->ctr_and_mac) {
        const auto call = [&](auto *out, auto *in, std::size_t len, Block &counter) {
            std::array<std::uint8_t, 2 * kBlock> chains{};
            std::ranges::copy(counter, chains.begin());
            function(schedule(), out, in, len / kBlock, chains.data(), moray_plain_schedule(key()));
            counter = reference::get(chains, 0);
        };
        for (const Tape &tape : tapes_for(keyed({.mode = Mode::kCtr}), 3 * kernel().batch)) {
            ASSERT_EQ(first_fault(call, tape, {kernel().batch, position_step()}), "");
        }
    }
}

// Small sectors

using SectorCarries = CarryTest;
ON_KERNELS(SectorCarries, only(lone_kernels(), [](const Subject &one) {
               return one.widest().xts_sectors[0] != nullptr;
           }));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SectorCarries);  // 32-bit code has no AVX-512

// Each sector is a piece of the tape, with the carry a few positions on from its neighbour's.
TEST_P(SectorCarries, AtEveryPositionOfEverySector) {
    constexpr std::size_t kSectorBlocks = MORAY_SMALL_SECTOR / kBlock;
    for (const bool decrypt : {false, true}) {
        for (const Tape &tape :
             tapes_for(keyed({.mode = Mode::kXts, .decrypt = decrypt}), kSectorBlocks)) {
            for (std::size_t blocks = kernel().batch; blocks <= longest();
                 blocks += kernel().batch) {
                for (std::size_t position = 0; position < kSectorBlocks; position++) {
                    Bytes data;
                    Bytes expected;
                    Bytes masks;
                    for (std::size_t sector = 0; sector < blocks / kSectorBlocks; sector++) {
                        const std::size_t first =
                            tape.middle() - (position + 3 * sector) % kSectorBlocks;
                        const auto append = [&](Bytes &to, const auto *from, std::size_t len) {
                            to.insert(to.end(), from, from + len);
                        };
                        append(data, &tape.in[first * kBlock], MORAY_SMALL_SECTOR);
                        append(expected, &tape.out[first * kBlock], MORAY_SMALL_SECTOR);
                        append(masks, tape.chains[first].data(), kBlock);
                    }
                    kernel().xts_sectors[decrypt](schedule(), data.data(), data.data(), blocks,
                                                  masks.data());
                    ASSERT_TRUE(data == expected)
                        << blocks << " blocks, with " << tape.name << " at position " << position
                        << " of the first sector";
                }
            }
        }
    }
}

// OCB, whose carries are those of a block's number: they pick the step to its offset

using SpanCarries = CarryTest;
ON_KERNELS(SpanCarries,
           only(lone_kernels(), [](const Subject &one) { return one.widest().ocb[0] != nullptr; }));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SpanCarries);

// Unrelated bases stand for any carry between spans.
TEST_P(SpanCarries, AtEveryNumberOfSpans) {
    const Bytes key = keyed({}).key;
    const reference::Cipher &cipher = reference::remembering(subject().cipher(), key);
    alignas(64) moray_ocb_spans work{};
    std::memcpy(work.bases, random_bytes(sizeof work.bases).data(), sizeof work.bases);
    std::memcpy(work.distances, random_bytes(sizeof work.distances).data(),
                sizeof work.distances - kBlock);

    // A call takes the last bases, and so the end of this message.
    const Bytes plain = random_bytes(kBlock * MORAY_OCB_SPAN * MORAY_OCB_SPANS);
    Bytes sealed = plain;
    for (std::size_t n = 0; n < plain.size() / kBlock; n++) {
        const Block offset = std::to_array(work.bases[(n + 1) / MORAY_OCB_SPAN]) ^
                             std::to_array(work.distances[n % MORAY_OCB_SPAN]);
        reference::put(sealed, n * kBlock,
                       cipher.encrypt(reference::get(plain, n * kBlock) ^ offset) ^ offset);
    }

    Block sum{};
    Bytes out(plain.size());
    for (std::size_t at = plain.size(); at > 0;) {
        for (int block = 0; block < MORAY_OCB_SPAN; block++) {
            sum = sum ^ reference::get(plain, at -= kBlock);
        }
        const std::size_t blocks = (plain.size() - at) / kBlock;
        for (const bool decrypt : {false, true}) {
            std::memset(work.sums, 0, sizeof work.sums);
            kernel().ocb[decrypt](schedule(), out.data(), &(decrypt ? sealed : plain)[at], blocks,
                                  work.sums[0]);
            ASSERT_EQ(std::memcmp(out.data(), &(decrypt ? plain : sealed)[at], blocks * kBlock), 0)
                << blocks << " blocks";
            Block got{};
            for (const auto &part : work.sums) {
                got = got ^ std::to_array(part);
            }
            ASSERT_EQ(got, sum) << blocks << " blocks";
        }
    }
}

using OffsetCarries = AeadKernelTest;
ON_ROWS(OffsetCarries, aead_kernels());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OffsetCarries);  // a run may name none of these

TEST_P(OffsetCarries, AfterAnyNumberOfBlocksAtEveryLength) {
    const Bytes steps = random_bytes((MORAY_OCB_RUN_LOG2 + 1) * kBlock);
    const Bytes in = random_bytes(2 * kBlock * MORAY_OCB_RUN);
    Bytes masked = in;
    struct Walk {
        Block offset, input_sum, output_sum;
    };
    std::vector<Walk> walks = {{random_block(), random_block(), random_block()}};
    for (std::size_t at = 0; at < in.size(); at += kBlock) {
        Walk walk = walks.back();
        const std::size_t step = std::min<int>(std::countr_zero(walks.size()), MORAY_OCB_RUN_LOG2);
        walk.offset = walk.offset ^ reference::get(steps, step * kBlock);
        reference::put(masked, at, reference::get(in, at) ^ walk.offset);
        walk.input_sum = walk.input_sum ^ reference::get(in, at);
        walk.output_sum = walk.output_sum ^ reference::get(masked, at);
        walks.push_back(walk);
    }

    Bytes out(MORAY_OCB_RUN * kBlock);
    for (const auto &[pass, sum] : {std::pair{row().ocb_summing_input, &Walk::input_sum},
                                    std::pair{row().ocb_summing_output, &Walk::output_sum}}) {
        for (std::size_t blocks = 1; blocks <= MORAY_OCB_RUN; blocks++) {
            const std::size_t step = by_effort(61, 1, 1);
            for (std::size_t done = blocks % step; done < MORAY_OCB_RUN; done += step) {
                moray_ocb_state walk{};
                std::ranges::copy(walks[done].offset, walk.offset);
                std::ranges::copy(walks[done].*sum, walk.sum);
                pass(&walk, out.data(), &in[done * kBlock], blocks, done, steps.data());
                const Walk &after = walks[done + blocks];
                ASSERT_TRUE(std::memcmp(out.data(), &masked[done * kBlock], blocks * kBlock) == 0 &&
                            std::to_array(walk.offset) == after.offset &&
                            std::to_array(walk.sum) == after.*sum)
                    << blocks << " blocks after " << done;
            }
        }
    }
}

}  // namespace
