// The time-stamp counter, and its rate against the core's own clock.
#pragma once

#include <x86intrin.h>

#include <cstdint>
#include <string>

// The fences keep the work between the two readings.
template <typename Work>
double ticks_of(const Work &work) {
    _mm_lfence();
    const std::uint64_t start = __rdtsc();
    _mm_lfence();
    work();
    _mm_lfence();
    return static_cast<double>(__rdtsc() - start);
}

// One measurement, of about 10 microseconds.
double ticks_per_core_cycle();

std::string describe_cpu();
