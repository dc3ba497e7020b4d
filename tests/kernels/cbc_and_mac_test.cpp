// CBC with MAC: on each dual-stream kernel, in chunks on every other kernel, and on mixed keys.
#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/guarded_key.h"
#include "support/shifted.h"
#include "tools/support/peers/peers.h"

namespace {

constexpr std::size_t kChunk = MORAY_MAX_BATCH * kBlock;
constexpr std::size_t kLongest = 2 * kChunk + 3 * kBlock;

// A call's inputs, and what the reference makes of them.
struct Case {
    Case(Job cbc, const Block &first_mac, Bytes data)
        : job(std::move(cbc)), mac(first_mac), input(std::move(data)) {
        Job after = job;
        output = reference::run(after, input);
        last_iv = after.iv;
        last_mac = reference::cbc_mac(job.cipher, job.mac_key, mac, job.decrypt ? output : input);
    }

    Job job;
    Block mac;
    Bytes input;
    Bytes output;
    Block last_iv{};
    Block last_mac{};
};

struct Arguments {
    const moray_key *key;
    const moray_key *mac_key;
    std::uint8_t *iv;
    std::uint8_t *mac;
    std::uint8_t *out;
    const std::uint8_t *in;
};

// The message goes in two calls if `split` is not 0.
testing::AssertionResult passes(const Case &wanted, const Arguments &a, std::size_t split = 0) {
    const std::size_t len = wanted.input.size();
    const auto run = [&](std::size_t from, std::size_t to) {
        return cbc_and_mac(wanted.job.decrypt)(a.key, a.mac_key, a.iv, a.mac, a.out + from,
                                               a.in + from, to - from) == MORAY_OK;
    };
    const auto holds = [](const std::uint8_t *at, const auto &bytes) {
        return std::equal(bytes.begin(), bytes.end(), at);
    };
    const char *fault = nullptr;
    if ((split > 0 && !run(0, split)) || !run(split, len)) {
        fault = "an error";
    } else if (!x87_is_usable()) {
        fault = "no emms";
    } else if (!holds(a.out, wanted.output)) {
        fault = "wrong output";
    } else if (!holds(a.iv, wanted.last_iv)) {
        fault = "wrong IV afterwards";
    } else if (!holds(a.mac, wanted.last_mac)) {
        fault = "wrong MAC";
    } else if (a.out != a.in && !holds(a.in, wanted.input)) {
        fault = "the input changed";
    } else {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << fault << ": " << wanted.job << ", MAC key of " << wanted.job.mac_key.size()
           << ", length " << len << (a.out == a.in ? ", in place" : "");
}

testing::AssertionResult passes_in_place(const Case &wanted, const Key &key, const Key &mac_key,
                                         std::size_t split = 0) {
    Block iv = wanted.job.iv;
    Block mac = wanted.mac;
    Bytes data = wanted.input;
    return passes(
        wanted, {key.get(), mac_key.get(), iv.data(), mac.data(), data.data(), data.data()}, split);
}

class CbcAndMac : public KernelTest {
protected:
    void set_keys(std::size_t len = 32, std::size_t mac_len = 32) {
        job = random_job({.mode = Mode::kCbc}, len);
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
        return {Case(job, mac, data), Case(decrypting, mac, data)};
    }

    Job job;
    Key key{nullptr, moray_key_free};
    Key mac_key{nullptr, moray_key_free};
};
ON_KERNELS_AS(Dual, CbcAndMac, dual_kernels());
ON_KERNELS_AS(Chunks, CbcAndMac, only(all_subjects(), [](const Subject &one) {
                  return one.narrowest().batch == 1 || testing_in_full();
              }));

std::span<const std::uint8_t> bytes_of(const Key &key) {
    return {reinterpret_cast<const std::uint8_t *>(key.get()), key->size};
}

TEST_P(CbcAndMac, EveryLengthBetweenGuardPages) {
    set_keys();
    const GuardedKey keys(subject(), job.key);
    const GuardedKey mac_keys(subject(), job.mac_key);
    Guarded ivs(kBlock);
    Guarded macs(kBlock);
    Guarded ins(kLongest);
    Guarded outs(kLongest);
    const std::size_t batches = 2 * batch_bytes() + 5 * kBlock;
    for (std::size_t len = 0; len <= by_effort(batches, kLongest, kLongest); len += kBlock) {
        if (testing_emulated() && len > 4 * kBlock && len % batch_bytes() > kBlock) {
            continue;
        }
        for (const Case &wanted : random_cases(len)) {
            for (const bool at_end : {false, true}) {
                std::uint8_t *in = ins.place(wanted.input, at_end);
                for (std::uint8_t *out : {outs.place(Bytes(len), at_end), in}) {
                    ASSERT_TRUE(passes(wanted, {keys.at(at_end), mac_keys.at(at_end),
                                                ivs.place(wanted.job.iv, at_end),
                                                macs.place(wanted.mac, at_end), out, in}));
                }
            }
        }
    }
}

TEST_P(CbcAndMac, EveryAlignment) {
    set_keys();
    for (const Case &wanted : random_cases(batch_bytes() + 2 * kBlock)) {
        for (const auto &[in_offset, out_offset] : offset_pairs()) {
            Shifted iv(wanted.job.iv, (in_offset + out_offset) % kAlignments);
            Shifted mac(wanted.mac, (in_offset + 2 * out_offset) % kAlignments);
            Shifted in(wanted.input, in_offset);
            Shifted out(wanted.input, out_offset);
            ASSERT_TRUE(passes(wanted, {key.get(), mac_key.get(), iv.data(), mac.data(),
                                        (out_offset == kInPlace ? in : out).data(), in.data()}))
                << "offsets " << in_offset << " and " << out_offset;
            ASSERT_TRUE(iv.surroundings_intact() && mac.surroundings_intact() &&
                        in.surroundings_intact() && out.surroundings_intact());
        }
    }
}

TEST_P(CbcAndMac, AnySplitAtABlockEqualsOneCall) {
    set_keys();
    for (const Case &wanted : random_cases(kLongest)) {
        for (std::size_t split = 0; split <= kLongest; split += by_effort(43, 7, 1) * kBlock) {
            ASSERT_TRUE(passes_in_place(wanted, key, mac_key, split)) << ", split at " << split;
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
                ASSERT_TRUE(passes_in_place(wanted, key, mac_key));
            }
        }
    }
}

using DualStream = CbcAndMac;
ON_KERNELS(DualStream, dual_kernels());

TEST_P(DualStream, ReadsKeysAtAnyMultiplesOfFourAndLeavesThemAlone) {
    set_keys();
    const auto is_copy = [](Shifted &copy, const Key &of) {
        return std::equal(bytes_of(of).begin(), bytes_of(of).end(), copy.data());
    };
    for (const Case &wanted : random_cases(batch_bytes() + 2 * kBlock)) {
        for (std::size_t offset = 0; offset < kAlignments; offset += MORAY_KEY_ALIGNMENT) {
            for (std::size_t other = 0; other < kAlignments;
                 other += by_effort(9, 1, 1) * std::size_t{MORAY_KEY_ALIGNMENT}) {
                Shifted moved(bytes_of(key), offset);
                Shifted moved_mac(bytes_of(mac_key), other);
                const auto borrow = [](Shifted &copy) {
                    return Key(reinterpret_cast<moray_key *>(copy.data()), [](moray_key *) {});
                };
                ASSERT_TRUE(passes_in_place(wanted, borrow(moved), borrow(moved_mac)))
                    << ", offsets " << offset << " and " << other;
                ASSERT_TRUE(is_copy(moved, key) && is_copy(moved_mac, mac_key));
            }
        }
    }
}

TEST_P(DualStream, ALongMessage) {
    set_keys();
    for (const Case &wanted : random_cases(by_effort(515, 4099, 4099) * kBlock)) {
        ASSERT_TRUE(passes_in_place(wanted, key, mac_key));
    }
}

// A dual-stream kernel takes its batches by the width of the key's widest kernel.
using AsDispatched = CbcAndMac;
ON_KERNELS(AsDispatched, ladders_with_duals());

TEST_P(AsDispatched, AtALengthForEachRung) {
    set_keys();
    for (const moray_kernel *rung : subject().rungs()) {
        for (const Case &wanted : random_cases((rung->batch + 1) * kBlock)) {
            ASSERT_TRUE(passes_in_place(wanted, key, mac_key));
        }
    }
}

class MixedKeys : public testing::TestWithParam<moray_cipher>, protected Random {};
INSTANTIATE_TEST_SUITE_P(, MixedKeys, testing::Values(MORAY_TWOFISH, MORAY_SERPENT));

TEST_P(MixedKeys, EveryPairOfKeyingOptionsAndCaps) {
    Job job = {GetParam(), Mode::kCbc,       false,         random_bytes(32),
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
        const Case wanted(job, {}, random_bytes(kChunk + kBlock));
        for (const auto &[flags, first] : keys) {
            for (const auto &[mac_flags, second] : keys) {
                ASSERT_TRUE(passes_in_place(wanted, first.first, second.second))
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
