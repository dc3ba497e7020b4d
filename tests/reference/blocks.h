// The steps that the reference's modes share.
#pragma once

#include <algorithm>

#include "tools/support/job.h"

namespace reference {

using Permutation = std::function<Block(const Block &)>;
using Text = std::span<const std::uint8_t>;

// Zeros fill out a partial block.
inline Block get(Text text, std::size_t at) {
    Block block{};
    std::copy_n(text.data() + at, std::min(kBlock, text.size() - at), block.begin());
    return block;
}

inline void put(Data data, std::size_t at, const Block &block) {
    std::copy_n(block.begin(), std::min(kBlock, data.size() - at), data.data() + at);
}

inline Block operator^(Block a, const Block &b) {
    std::transform(a.begin(), a.end(), b.begin(), a.begin(), std::bit_xor());
    return a;
}

// Of the big-endian number in the last `width` bytes.
inline void increment(Block &counter, std::size_t width = kBlock) {
    for (std::size_t i = kBlock; i-- > kBlock - width;) {
        if (++counter[i] != 0) {
            break;
        }
    }
}

// XTS's next mask.
inline Block times_x(const Block &mask) {
    Block doubled{};
    for (std::size_t i = 0; i < kBlock; i++) {
        doubled[i] = mask[i] << 1 ^ (i == 0 ? 0x87 * (mask[15] >> 7) : mask[i - 1] >> 7);
    }
    return doubled;
}

}  // namespace reference
