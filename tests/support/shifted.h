// Memory at a chosen alignment, which shows a stray write nearby.
#pragma once

#include <algorithm>

#include "support/fixtures.h"

constexpr std::size_t kAlignments = 64;
constexpr std::size_t kInPlace = kAlignments;

// Offsets of an input and an output, the second of which may be kInPlace. Short of a full run,
// each offset of the input meets the same one, an aligned one, a different one and kInPlace. An
// emulated CPU takes a few of those, odd and even.
inline std::vector<std::pair<std::size_t, std::size_t>> offset_pairs() {
    if (testing_emulated()) {
        return {{0, 0}, {1, 8}, {16, 63}, {32, 4}, {37, kInPlace}};
    }
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t in = 0; in < kAlignments; in++) {
        for (std::size_t out = 0; out <= kInPlace; out++) {
            if (testing_in_full() || in == 0 || out == 0 || out == in ||
                out == (5 * in + 3) % kAlignments || out == kInPlace) {
                pairs.emplace_back(in, out);
            }
        }
    }
    return pairs;
}

// `bytes` at an offset from a cache line, with filler on both sides.
class Shifted {
public:
    Shifted(std::span<const std::uint8_t> bytes, std::size_t offset)
        : memory_(bytes.size() + 4 * kAlignments, kFiller), len_(bytes.size()) {
        start_ = 2 * kAlignments - reinterpret_cast<std::uintptr_t>(memory_.data()) % kAlignments +
                 offset;
        std::copy(bytes.begin(), bytes.end(), data());
    }

    std::uint8_t *data() { return &memory_[start_]; }

    moray_key *key() { return reinterpret_cast<moray_key *>(data()); }

    bool surroundings_intact() {
        std::fill_n(data(), len_, kFiller);
        return memory_ == Bytes(memory_.size(), kFiller);
    }

private:
    static constexpr std::uint8_t kFiller = 0xcc;

    Bytes memory_;
    std::size_t len_;
    std::size_t start_;
};
