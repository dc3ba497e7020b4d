// One call in a mode of every_kind() or kinds_with_mac(), held to the reference wherever its
// buffers lie.
#pragma once

#include <optional>

#include "reference/reference.h"
#include "support/guarded_key.h"
#include "support/shifted.h"

// A call's inputs, and what the reference makes of them.
struct Case {
    Case(Job work, Bytes data, const Block &first_mac = {})
        : job(std::move(work)), input(std::move(data)), mac(first_mac), last_mac(first_mac) {
        Job after = job;
        after.mode = job.mode == Mode::kCbcAndMac ? Mode::kCbc : job.mode;
        output = reference::run(after, input);
        last_iv = after.iv;
        if (job.mode == Mode::kCbcAndMac) {
            last_mac =
                reference::cbc_mac(job.cipher, job.mac_key, mac, job.decrypt ? output : input);
        }
    }

    Job job;
    Bytes input;
    Block mac;
    Bytes output;
    Block last_iv{};
    Block last_mac;
};

inline Bytes copy_of(const moray_key *key) {
    const auto *bytes = reinterpret_cast<const std::uint8_t *>(key);
    return {bytes, bytes + key->size};
}

struct CallArguments {
    const moray_key *key;
    const moray_key *second_key;
    std::uint8_t *iv;
    std::uint8_t *mac;
    std::uint8_t *out;
    const std::uint8_t *in;
};

// With a split, the message goes in two calls.
inline testing::AssertionResult passes(const Case &wanted, const CallArguments &a,
                                       std::optional<std::size_t> split = {}) {
    const std::size_t len = wanted.input.size();
    const auto run = [&](std::size_t from, std::size_t to) {
        return call(wanted.job, a.key, a.second_key, a.iv, a.out + from, a.in + from, to - from,
                    a.mac) == MORAY_OK;
    };
    const char *fault = nullptr;
    if ((split && !run(0, *split)) || !run(split.value_or(0), len)) {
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
    return testing::AssertionFailure() << fault << ": " << wanted.job << ", length " << len
                                       << (a.out == a.in ? ", in place" : "");
}

inline testing::AssertionResult passes_in_place(const Case &wanted, const moray_key *key,
                                                const moray_key *second_key = nullptr,
                                                std::optional<std::size_t> split = {}) {
    Block iv = wanted.job.iv;
    Block mac = wanted.mac;
    Bytes data = wanted.input;
    return passes(wanted, {key, second_key, iv.data(), mac.data(), data.data(), data.data()},
                  split);
}

inline void check_every_alignment(const Case &wanted, const moray_key *key,
                                  const moray_key *second_key) {
    for (const auto &[in_offset, out_offset] : offset_pairs()) {
        Shifted iv(wanted.job.iv, (in_offset + out_offset) % kAlignments);
        Shifted mac(wanted.mac, (in_offset + 2 * out_offset) % kAlignments);
        Shifted in(wanted.input, in_offset);
        Shifted out(Bytes(wanted.input.size()), out_offset);
        ASSERT_TRUE(passes(wanted, {key, second_key, iv.data(), mac.data(),
                                    (out_offset == kInPlace ? in : out).data(), in.data()}))
            << ", offsets " << in_offset << " and " << out_offset;
        ASSERT_TRUE(iv.surroundings_intact() && mac.surroundings_intact() &&
                    in.surroundings_intact() && out.surroundings_intact())
            << wanted.job;
    }
}

// Puts both keys and every buffer against the guard before them, and then the one after.
struct GuardedCalls {
    GuardedKey keys;
    GuardedKey second_keys;
    std::size_t longest;
    Guarded ivs{kBlock}, macs{kBlock}, ins{longest}, outs{longest};

    // In place and not. A sample takes one of those at each guard.
    void check(const Case &wanted, bool sample = false) {
        for (const bool at_end : {false, true}) {
            std::uint8_t *in = ins.place(wanted.input, at_end);
            for (std::uint8_t *out : {outs.place(Bytes(wanted.input.size()), at_end), in}) {
                if (!sample || (out == in) != at_end) {
                    ASSERT_TRUE(passes(wanted, {keys.at(at_end), second_keys.at(at_end),
                                                ivs.place(wanted.job.iv, at_end),
                                                macs.place(wanted.mac, at_end), out, in}));
                }
            }
        }
    }
};
