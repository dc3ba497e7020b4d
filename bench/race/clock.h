// The timer of cycles/, for C++.
#pragma once

#include <cstdint>

extern "C" {
#include "bench/cycles/timer.h"
#include "tools/support/cpu_name.h"
}

inline const timer &this_timer() {
    static const timer here = timer_here(true);
    return here;
}

template <typename Work>
double ticks_of(const Work &work) {
    const auto run = [](const void *argument) { (*static_cast<const Work *>(argument))(); };
    const timer &here = this_timer();
    const std::uint64_t start = __builtin_ia32_rdtsc();
    const std::uint32_t low_half = here.ticks_of(run, &work);
    const std::uint64_t wraps = (__builtin_ia32_rdtsc() - start - low_half) >> 32;
    return static_cast<double>(wraps << 32 | low_half);
}
