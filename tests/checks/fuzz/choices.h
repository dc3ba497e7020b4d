// The fuzzer's input, as a row of decisions.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <random>

#include "tools/support/job.h"

// Once the input is used up, each decision takes its first option, which is always a lawful one.
class Choices : public FuzzedDataProvider {
public:
    using FuzzedDataProvider::FuzzedDataProvider;

    std::size_t up_to(std::size_t most) { return ConsumeIntegralInRange<std::size_t>(0, most); }
    bool rarely() { return up_to(31) == 31; }

    template <typename List>
    const auto &one_of(const List &list) {
        return std::data(list)[up_to(std::size(list) - 1)];
    }

    template <typename Pointer>
    Pointer rarely_null(Pointer pointer) {
        return rarely() ? nullptr : pointer;
    }

    // No path depends on what keys and data hold, so the input spends no bytes on them.
    Bytes noise(std::size_t len) {
        Bytes bytes(len);
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(noise_() >> 8); });
        return bytes;
    }

private:
    std::minstd_rand noise_{ConsumeIntegral<std::uint16_t>()};
};
