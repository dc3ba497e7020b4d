// Lengths, alignments and splits: where a kernel's edges are.
#include "reference/case.h"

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

    // On an emulated CPU, a kernel takes only ECB if another stands for its modes.
    static std::span<const Job> kinds() {
        const bool repeats = testing_emulated() && !stands_for_its_modes(subject());
        return std::span(every_kind()).first(repeats ? 2 : every_kind().size());
    }

    void start(const Job &kind) {
        job = random_job(kind);
        key = make_key(subject(), job.key);
        tweak_key = make_key(subject(), job.tweak_key);
    }

    Case random_case(std::size_t len) { return {job, random_bytes(len)}; }

    Job job;
    Key key{nullptr, moray_key_free};
    Key tweak_key{nullptr, moray_key_free};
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
    const bool every_byte = stands_for_its_modes(subject());
    for (const Job &kind : kinds()) {
        job = random_job(kind);
        GuardedCalls guarded = {{subject(), job.key}, {subject(), job.tweak_key}, kLongest};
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
            const Case wanted(job, Bytes(&messages[turn], &messages[turn + len]));
            ASSERT_NO_FATAL_FAILURE(guarded.check(wanted, testing_emulated()));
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
            const Case wanted = random_case(len);
            Block iv = job.iv;
            Block mac{};
            ASSERT_TRUE(
                passes(wanted, {key.get(), tweak_key.get(), iv.data(), mac.data(),
                                outs.place(Bytes(len), true), ins.place(wanted.input, true)}));
        }
    }
}

TEST_P(Buffers, EveryAlignment) {
    for (const Job &kind : kinds()) {
        start(kind);
        const std::size_t len = down_the_ladder() + (accepts_length(job, kBlock + 5) ? 5 : 0);
        check_every_alignment(random_case(len), key.get(), tweak_key.get());
    }
}

TEST_P(Buffers, KeyBytesAtEveryAlignment) {
    start({.mode = Mode::kEcb});
    const Case wanted = random_case(batch_bytes());
    for (std::size_t offset = 0; offset < kAlignments; offset += by_effort(13, 1, 1)) {
        Shifted bytes(job.key, offset);
        moray_key_wipe(key.get());
        set_key(key.get(), subject(), bytes.data(), job.key.size());
        ASSERT_TRUE(passes_in_place(wanted, key.get())) << ", offset " << offset;
    }
}

TEST_P(Buffers, KeyBytesInsideTheKeyObject) {
    start({.mode = Mode::kEcb});
    const Case wanted = random_case(batch_bytes());
    const std::size_t size = key->size;
    for (std::size_t offset = 0; offset + job.key.size() <= size;
         offset += (offset < 256 ? 1 : 29) * by_effort<std::size_t>(17, 1, 1)) {
        moray_key_wipe(key.get());
        std::uint8_t *inside = reinterpret_cast<std::uint8_t *>(key.get()) + offset;
        std::ranges::copy(job.key, inside);
        set_key(key.get(), subject(), inside, job.key.size());
        ASSERT_TRUE(passes_in_place(wanted, key.get())) << ", offset " << offset;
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
        const Case wanted = random_case(down_the_ladder());
        const Bytes copy = copy_of(key.get());
        moray_key_wipe(key.get());
        for (std::size_t offset = 0; offset < kAlignments;
             offset += by_effort(7, 1, 1) * std::size_t{MORAY_KEY_ALIGNMENT}) {
            Shifted moved(copy, offset);
            ASSERT_TRUE(passes_in_place(wanted, moved.key(), tweak_key.get()))
                << ", offset " << offset;
            ASSERT_TRUE(holds(moved.data(), copy)) << "the call wrote to its key";
        }
    }
}

TEST_P(Buffers, AnySplitAtABlockEqualsOneCall) {
    for (const Job &kind : kinds()) {
        if (kind.xts()) {
            continue;
        }
        start(kind);
        const Case wanted = random_case(longest());
        for (std::size_t split = 0; split <= longest(); split += by_effort(33, 1, 1) * kBlock) {
            ASSERT_TRUE(passes_in_place(wanted, key.get(), nullptr, split))
                << ", split at " << split;
        }
    }
}

}  // namespace
