// CBC with MAC: on each dual-stream kernel, in chunks on every other kernel, and on mixed keys.
#include "reference/case.h"
#include "tools/support/peers/peers.h"

namespace {

constexpr std::size_t kChunk = MORAY_MAX_BATCH * kBlock;
constexpr std::size_t kLongest = 2 * kChunk + 3 * kBlock;

class CbcAndMac : public KernelTest {
protected:
    void set_keys(std::size_t len = 32, std::size_t mac_len = 32) {
        job = random_job({.mode = Mode::kCbcAndMac}, len);
        job.mac_key = random_bytes(mac_len);
        key = make_key(subject(), job.key);
        mac_key = make_key(subject(), job.mac_key);
    }

    // One in each direction.
    std::array<Case, 2> random_cases(std::size_t len) {
        job.iv = random_block();
        Job decrypting = job;
        decrypting.decrypt = true;
        const Block mac = random_block();
        const Bytes data = random_bytes(len);
        return {Case(job, data, mac), Case(decrypting, data, mac)};
    }

    Job job;
    Key key{nullptr, moray_key_free};
    Key mac_key{nullptr, moray_key_free};
};
ON_KERNELS_AS(Dual, CbcAndMac, dual_kernels());
ON_KERNELS_AS(Chunks, CbcAndMac, only(all_subjects(), [](const Subject &one) {
                  return one.narrowest().batch == 1 || testing_in_full();
              }));

TEST_P(CbcAndMac, EveryLengthBetweenGuardPages) {
    set_keys();
    GuardedCalls guarded = {{subject(), job.key}, {subject(), job.mac_key}, kLongest};
    const std::size_t batches = 2 * batch_bytes() + 5 * kBlock;
    for (std::size_t len = 0; len <= by_effort(batches, kLongest, kLongest); len += kBlock) {
        if (testing_emulated() && len > 4 * kBlock && len % batch_bytes() > kBlock) {
            continue;
        }
        for (const Case &wanted : random_cases(len)) {
            ASSERT_NO_FATAL_FAILURE(guarded.check(wanted));
        }
    }
}

TEST_P(CbcAndMac, EveryAlignment) {
    set_keys();
    for (const Case &wanted : random_cases(batch_bytes() + 2 * kBlock)) {
        check_every_alignment(wanted, key.get(), mac_key.get());
    }
}

TEST_P(CbcAndMac, AnySplitAtABlockEqualsOneCall) {
    set_keys();
    for (const Case &wanted : random_cases(kLongest)) {
        for (std::size_t split = 0; split <= kLongest; split += by_effort(43, 7, 1) * kBlock) {
            ASSERT_TRUE(passes_in_place(wanted, key.get(), mac_key.get(), split))
                << ", split at " << split;
        }
    }
}

TEST_P(CbcAndMac, KeysOfDifferentLengths) {
    for (const std::size_t len : {1, 16, 17, 24, 25, 32}) {
        for (const std::size_t mac_len : {5, 16, 24, 32}) {
            if (testing_emulated() && len + mac_len != 48) {
                continue;
            }
            set_keys(len, mac_len);
            for (const Case &wanted : random_cases(batch_bytes() + 2 * kBlock)) {
                ASSERT_TRUE(passes_in_place(wanted, key.get(), mac_key.get()));
            }
        }
    }
}

using DualStream = CbcAndMac;
ON_KERNELS(DualStream, dual_kernels());

TEST_P(DualStream, ReadsKeysAtAnyMultiplesOfFourAndLeavesThemAlone) {
    set_keys();
    const Bytes copy = copy_of(key.get());
    const Bytes mac_copy = copy_of(mac_key.get());
    for (const Case &wanted : random_cases(batch_bytes() + 2 * kBlock)) {
        for (std::size_t offset = 0; offset < kAlignments; offset += MORAY_KEY_ALIGNMENT) {
            for (std::size_t other = 0; other < kAlignments;
                 other += by_effort(9, 1, 1) * std::size_t{MORAY_KEY_ALIGNMENT}) {
                Shifted moved(copy, offset);
                Shifted moved_mac(mac_copy, other);
                ASSERT_TRUE(passes_in_place(wanted, moved.key(), moved_mac.key()))
                    << ", offsets " << offset << " and " << other;
                ASSERT_TRUE(holds(moved.data(), copy) && holds(moved_mac.data(), mac_copy));
            }
        }
    }
}

TEST_P(DualStream, ALongMessage) {
    set_keys();
    for (const Case &wanted : random_cases(by_effort(515, 4099, 4099) * kBlock)) {
        ASSERT_TRUE(passes_in_place(wanted, key.get(), mac_key.get()));
    }
}

// A dual-stream kernel takes its batches by the width of the key's widest kernel.
using AsDispatched = CbcAndMac;
ON_KERNELS(AsDispatched, ladders_with_duals());

TEST_P(AsDispatched, AtALengthForEachRung) {
    set_keys();
    for (const moray_kernel *rung : subject().rungs()) {
        for (const Case &wanted : random_cases((rung->batch + 1) * kBlock)) {
            ASSERT_TRUE(passes_in_place(wanted, key.get(), mac_key.get()));
        }
    }
}

class MixedKeys : public testing::TestWithParam<moray_cipher>, protected Random {};
INSTANTIATE_TEST_SUITE_P(, MixedKeys, testing::Values(MORAY_TWOFISH, MORAY_SERPENT));

TEST_P(MixedKeys, EveryPairOfKeyingOptionsAndCaps) {
    Job job = {GetParam(), Mode::kCbcAndMac, false,         random_bytes(32),
               {},         random_bytes(16), random_block()};
    std::map<unsigned, std::pair<Key, Key>> keys;
    for (const unsigned keying : keyings_of(job.cipher)) {
        for (int isa = MORAY_ISA_PORTABLE; isa <= MORAY_ISA_HIGHEST; isa++) {
            const unsigned flags = keying | cap_flag(isa);
            keys.try_emplace(flags, make_key(job.cipher, job.key, flags),
                             make_key(job.cipher, job.mac_key, flags));
        }
    }
    for (const bool decrypt : {false, true}) {
        job.decrypt = decrypt;
        const Case wanted(job, random_bytes(kChunk + kBlock));
        for (const auto &[flags, first] : keys) {
            for (const auto &[mac_flags, second] : keys) {
                ASSERT_TRUE(passes_in_place(wanted, first.first.get(), second.second.get()))
                    << ", flags " << flags << " and " << mac_flags;
            }
        }
    }
}

TEST_P(MixedKeys, TheReferencesTagIsLibgcrypts) {
    const Job job = {GetParam(), Mode::kCbcMac, false, random_bytes(32)};
    Bytes data = result_of(peers::gcrypt().ways[0](job), random_bytes(9 * kBlock));
    const Bytes tag(data.end() - kBlock, data.end());
    data.resize(data.size() - kBlock);
    EXPECT_EQ(reference::cbc_mac(job.cipher, job.key, {}, data), to_block(tag));
}

TEST(X87Probe, SeesAMissingEmms) {
    __asm__ volatile("pxor %%mm0, %%mm0" ::: "memory");
    const bool usable = x87_is_usable();
    __asm__ volatile("emms" ::: "memory");
    EXPECT_FALSE(usable);
    EXPECT_TRUE(x87_is_usable());
}

}  // namespace
