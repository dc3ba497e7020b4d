// The buffers of one call, and what they must hold after it.
#pragma once

#include "choices.h"

// Either each buffer ends a heap block of its own, where AddressSanitizer sees an overrun, or all
// are packed into one, where they touch and overlap.
class Memory {
public:
    // For up to four buffers, of at most `longest` bytes.
    Memory(Choices &choices, std::size_t longest) : choices_(choices) {
        if (choices.up_to(3) == 3) {
            blocks_.push_back(choices.noise(4 * (longest + kLine)));
            end_ = blocks_[0].data();
        }
    }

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

    [[nodiscard]] bool is_as_expected() const { return blocks_ == expected_; }

private:
    static constexpr std::size_t kLine = 64;

    Choices &choices_;
    std::vector<Bytes> blocks_;
    std::vector<Bytes> expected_;
    std::uint8_t *end_ = nullptr;  // of the packed buffers so far
};
