// The buffers of one call, and what they must hold after it.
#pragma once

#include "choices.h"
#include "support/verdict.h"

inline bool overlap(const void *a, std::size_t a_len, const void *b, std::size_t b_len) {
    const auto x = reinterpret_cast<std::uintptr_t>(a);
    const auto y = reinterpret_cast<std::uintptr_t>(b);
    return std::max(x, y) < std::min(x + a_len, y + b_len);
}

// Either each buffer ends a heap block of its own, where AddressSanitizer sees an overrun, or all
// are packed into one, where they touch and overlap.
class Memory {
public:
    // For up to five buffers, of at most `longest` bytes.
    Memory(Choices &choices, std::size_t longest) : choices_(choices) {
        if (choices.up_to(3) == 3) {
            blocks_.push_back(choices.noise(5 * (longest + kLine)));
            end_ = blocks_[0].data();
        }
    }

    // For any number, which stay apart.
    explicit Memory(Choices &choices) : choices_(choices) {}

    std::uint8_t *place(std::size_t len) {
        if (!end_) {
            const std::size_t offset = 1 + choices_.up_to(kLine - 1);
            return blocks_.emplace_back(choices_.noise(offset + len)).data() + offset;
        }
        const auto used = static_cast<std::size_t>(end_ - blocks_[0].data());
        const std::array<std::size_t, 6> starts = {used,
                                                   used,
                                                   used,
                                                   used + choices_.up_to(kLine),
                                                   used - (used > 0),
                                                   choices_.up_to(used)};
        std::uint8_t *start = blocks_[0].data() + choices_.one_of(starts);
        end_ = std::max(end_, start + len);
        return start;
    }

    // From now on, only what `expect` names may change.
    void freeze() { expected_ = blocks_; }

    void expect(const std::uint8_t *start, std::span<const std::uint8_t> bytes) {
        for (std::size_t block = 0; block < blocks_.size(); block++) {
            const std::size_t offset = reinterpret_cast<std::uintptr_t>(start) -
                                       reinterpret_cast<std::uintptr_t>(blocks_[block].data());
            if (offset < blocks_[block].size()) {
                std::ranges::copy(bytes, &expected_[block][offset]);
            }
        }
    }

    // These bytes may become anything.
    void ignore(const std::uint8_t *start, std::size_t len) { ignored_ = {start, len}; }

    // `key` is null if the call was refused.
    void require_as_expected(const moray_key *key) {
        expect(ignored_.data(), ignored_);
        require(blocks_ == expected_,
                key ? std::string(moray_key_kernel(key)) + " differs from the reference"
                    : "a refused call wrote something");
    }

private:
    static constexpr std::size_t kLine = 64;

    Choices &choices_;
    std::vector<Bytes> blocks_;
    std::vector<Bytes> expected_;
    std::span<const std::uint8_t> ignored_;
    std::uint8_t *end_ = nullptr;  // of the packed buffers so far
};
