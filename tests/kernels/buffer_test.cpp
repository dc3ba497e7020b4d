// Lengths, alignments and splits: where a kernel's edges are.
#include <algorithm>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/guarded_key.h"
#include "support/shifted.h"

namespace {

class Buffers : public KernelTest {
protected:
    // The batch of a fused mode or a chunk of an unfused one, twice, and a block to steal from.
    static constexpr std::size_t kLongest = (2 * MORAY_MAX_BATCH + 2) * kBlock;

    // A whole batch, something for each narrower kernel, and whole sectors.
    [[nodiscard]] std::size_t down_the_ladder() const {
        const std::size_t len =
            std::min(std::max(2 * batch_bytes() - kBlock, 3 * kBlock), longest());
        return job.mode == Mode::kXtsSectors ? len - len % job.sector_size : len;
    }

    // Chunks are the same C over every kernel, so two of its own batches do for most of them.
    [[nodiscard]] std::size_t longest() const {
        if (job.mode == Mode::kCbc && !job.decrypt && pads_each_block() && !testing_in_full()) {
            return 3 * kBlock;
        }
        return testing_emulated() || !stands_for_its_modes(subject())
                   ? std::max(2 * batch_bytes(), 4 * kBlock) + 2 * kBlock
                   : kLongest;
    }

    // Rows that differ only in their key set-up have the same entry points. On an emulated CPU, all
    // but the first take only ECB.
    static std::span<const Job> kinds() {
        const bool repeats = testing_emulated() && !stands_for_its_modes(subject());
        return std::span(every_kind()).first(repeats ? 2 : every_kind().size());
    }

    void start(const Job &kind) {
        job = random_job(kind);
        key = make_key(subject(), job.key);
        tweak_key = make_key(subject(), job.tweak_key);
    }

    void set_input(std::size_t len) { set_input(random_bytes(len)); }

    void set_input(Bytes bytes) {
        input = std::move(bytes);
        Job after = job;
        expected = reference::run(after, input);
        expected_iv = after.iv;
    }

    testing::AssertionResult gives_expected(std::uint8_t *iv, std::uint8_t *out,
                                            const std::uint8_t *in) const {
        return gives_expected(key.get(), tweak_key.get(), iv, out, in);
    }

    testing::AssertionResult gives_expected(const moray_key *first, const moray_key *second,
                                            std::uint8_t *iv, std::uint8_t *out,
                                            const std::uint8_t *in) const {
        const moray_status status = call(job, first, second, iv, out, in, input.size());
        const char *fault = nullptr;
        if (status != MORAY_OK) {
            fault = moray_status_message(status);
        } else if (!x87_is_usable()) {
            fault = "no emms";
        } else if (!std::equal(expected.begin(), expected.end(), out)) {
            fault = "wrong output";
        } else if (!std::equal(expected_iv.begin(), expected_iv.end(), iv)) {
            fault = "wrong IV afterwards";
        } else if (out != in && !std::equal(input.begin(), input.end(), in)) {
            fault = "the input changed";
        } else {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << fault << ": " << job << ", length " << input.size()
                                           << (out == in ? ", in place" : "");
    }

    Job job;
    Key key{nullptr, moray_key_free};
    Key tweak_key{nullptr, moray_key_free};
    Bytes input;
    Bytes expected;
    Block expected_iv{};
};
ON_EVERY_KERNEL(Buffers);

// Every length of whole blocks, and a byte either side of one. What is left of a block is the
// modes' business, so only a kernel that stands for its modes takes more. An entry point sees only
// whole batches, so an emulated CPU takes each multiple of 8 blocks, and a few others.
bool is_sampled(std::size_t len, bool every_byte) {
    static const bool emulated = testing_emulated();
    if (emulated) {
        return len % (8 * kBlock) == 0 || len == kBlock || len % (29 * kBlock) == kBlock + 1 ||
               len % (29 * kBlock) == 3 * kBlock;
    }
    return (len + 1) % kBlock <= 2 || (every_byte && (len < 5 * kBlock || len % 5 == 0)) ||
           testing_in_full();
}

TEST_P(Buffers, EveryLengthBetweenGuardPages) {
    Guarded ivs(kBlock);
    Guarded ins(kLongest);
    Guarded outs(kLongest);
    const bool every_byte = stands_for_its_modes(subject());
    for (const Job &kind : kinds()) {
        start(kind);
        const GuardedKey keys(subject(), job.key);
        const GuardedKey tweak_keys(subject(), job.tweak_key);
        // The reference remembers the prefixes of a few messages. Taking turns, none can pass on
        // what the last call left behind.
        const std::array ivs_in_turn = {random_block(), random_block(), random_block()};
        const Bytes messages = random_bytes(kLongest + ivs_in_turn.size());
        std::size_t turn = 0;
        for (std::size_t len = 0, last = longest(); len <= last; len++) {
            if (!accepts_length(job, len) || !is_sampled(len, every_byte)) {
                continue;
            }
            turn = (turn + 1) % ivs_in_turn.size();
            job.iv = ivs_in_turn[turn];
            set_input(Bytes(&messages[turn], &messages[turn + len]));
            for (const bool at_end : {false, true}) {
                std::uint8_t *in = ins.place(input, at_end);
                for (std::uint8_t *out : {outs.place(Bytes(len), at_end), in}) {
                    if (!testing_emulated() || (out == in) != at_end) {
                        ASSERT_TRUE(gives_expected(keys.at(at_end), tweak_keys.at(at_end),
                                                   ivs.place(job.iv, at_end), out, in));
                    }
                }
            }
        }
    }
}

// The widest kernels take two batches at a time, then one, and then what is left.
TEST_P(Buffers, SeveralBatchesBetweenGuardPages) {
    Guarded ins(4 * batch_bytes());
    Guarded outs(4 * batch_bytes());
    for (const Job &kind : kinds()) {
        if (kind.mode == Mode::kXtsSectors || (kind.mode == Mode::kCbc && !kind.decrypt)) {
            continue;
        }
        start(kind);
        for (const std::size_t len : {4 * batch_bytes() - kBlock, 4 * batch_bytes()}) {
            set_input(len);
            Block iv = job.iv;
            ASSERT_TRUE(
                gives_expected(iv.data(), outs.place(Bytes(len), true), ins.place(input, true)));
        }
    }
}

TEST_P(Buffers, EveryAlignment) {
    for (const Job &kind : kinds()) {
        start(kind);
        set_input(down_the_ladder() + (accepts_length(job, kBlock + 5) ? 5 : 0));
        for (const auto &[in_offset, out_offset] : offset_pairs()) {
            Shifted iv(job.iv, (in_offset + out_offset) % kAlignments);
            Shifted in(input, in_offset);
            Shifted out(Bytes(input.size()), out_offset);
            ASSERT_TRUE(
                gives_expected(iv.data(), (out_offset == kInPlace ? in : out).data(), in.data()))
                << "offsets " << in_offset << " and " << out_offset;
            ASSERT_TRUE(iv.surroundings_intact() && in.surroundings_intact() &&
                        out.surroundings_intact())
                << job;
        }
    }
}

TEST_P(Buffers, KeyBytesAtEveryAlignment) {
    start({.mode = Mode::kEcb});
    set_input(batch_bytes());
    for (std::size_t offset = 0; offset < kAlignments; offset += by_effort(13, 1, 1)) {
        Shifted bytes(job.key, offset);
        moray_key_wipe(key.get());
        set_key(key.get(), subject(), bytes.data(), job.key.size());
        Bytes data = input;
        ASSERT_TRUE(gives_expected(job.iv.data(), data.data(), data.data())) << offset;
    }
}

TEST_P(Buffers, KeyBytesInsideTheKeyObject) {
    start({.mode = Mode::kEcb});
    set_input(batch_bytes());
    const std::size_t size = key->size;
    for (std::size_t offset = 0; offset + job.key.size() <= size;
         offset += (offset < 256 ? 1 : 29) * by_effort<std::size_t>(17, 1, 1)) {
        moray_key_wipe(key.get());
        std::uint8_t *inside = reinterpret_cast<std::uint8_t *>(key.get()) + offset;
        std::ranges::copy(job.key, inside);
        set_key(key.get(), subject(), inside, job.key.size());
        Bytes data = input;
        ASSERT_TRUE(gives_expected(job.iv.data(), data.data(), data.data())) << offset;
    }
}

TEST_P(Buffers, KeySetUpStaysInsideItsBytesAndItsObject) {
    const Bytes blank(moray_key_size(subject().cipher(), subject().flags()));
    Guarded bytes(MORAY_MAX_KEY_BYTES);
    Guarded storage(blank.size());
    const Bytes data = random_bytes(batch_bytes());
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        if (testing_emulated() && len % 8 > 1) {
            continue;
        }
        job = random_job({.mode = Mode::kEcb}, len);
        for (const bool at_end : {false, true}) {
            auto *placed = reinterpret_cast<moray_key *>(storage.place(blank, at_end));
            set_key(placed, subject(), bytes.place(job.key, at_end), len);
            Bytes out(data.size());
            ASSERT_EQ(moray_ecb_encrypt(placed, out.data(), data.data(), data.size()), MORAY_OK);
            ASSERT_EQ(out, reference::result(job, data)) << job;
            moray_key_wipe(placed);
        }
    }
}

// A compiled key is never copied.
using CopiedKeys = Buffers;
ON_KERNELS(CopiedKeys, only(all_subjects(), [](const Subject &one) { return !one.compiles(); }));

TEST_P(CopiedKeys, WorkAtAnyMultipleOfFour) {
    for (const Job &kind : kinds()) {
        start(kind);
        set_input(down_the_ladder());
        const Bytes copy(reinterpret_cast<std::uint8_t *>(key.get()),
                         reinterpret_cast<std::uint8_t *>(key.get()) +
                             moray_key_size(job.cipher, subject().flags()));
        moray_key_wipe(key.get());
        for (std::size_t offset = 0; offset < kAlignments;
             offset += by_effort(7, 1, 1) * std::size_t{MORAY_KEY_ALIGNMENT}) {
            Shifted moved(copy, offset);
            Block iv = job.iv;
            Bytes data = input;
            ASSERT_EQ(call(job, reinterpret_cast<moray_key *>(moved.data()), tweak_key.get(),
                           iv.data(), data.data(), data.data(), data.size()),
                      MORAY_OK);
            ASSERT_EQ(data, expected) << job << ", offset " << offset;
            ASSERT_TRUE(std::equal(copy.begin(), copy.end(), moved.data()))
                << "the call wrote to its key";
        }
    }
}

TEST_P(Buffers, AnySplitAtABlockEqualsOneCall) {
    for (const Job &kind : kinds()) {
        if (kind.xts()) {
            continue;
        }
        start(kind);
        set_input(longest());
        for (std::size_t split = 0; split <= input.size(); split += by_effort(33, 1, 1) * kBlock) {
            const Operation stream = prepare(subject(), job);
            Bytes data = input;
            stream(Data(data).first(split));
            stream(Data(data).subspan(split));
            ASSERT_EQ(data, expected) << job << ", split at " << split;
        }
    }
}

}  // namespace
