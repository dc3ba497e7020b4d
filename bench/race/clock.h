// The timer of cycles/, for C++.
#pragma once

#include <cstdint>
#include <string>

extern "C" {
#include "bench/cycles/timer.h"
}

const timer &this_timer();

template <typename Work>
double ticks_of(const Work &work) {
    const auto run = [](const void *argument) { (*static_cast<const Work *>(argument))(); };
    const timer &here = this_timer();
    const std::uint64_t start = __builtin_ia32_rdtsc();
    const std::uint32_t low_half = here.ticks_of(run, &work);
    const std::uint64_t wraps = (__builtin_ia32_rdtsc() - start - low_half) >> 32;
    return static_cast<double>(wraps << 32 | low_half);
}

// One measurement, of about 10 microseconds.
double ticks_per_core_cycle();

std::string describe_cpu();
