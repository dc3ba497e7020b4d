// Welch's t: how many standard errors lie between the mean times of two classes of input.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

// The slowest tenth of the samples is left out, whatever their class, as interrupts are in it.
inline double welch_t(const std::vector<std::uint32_t> &times, const std::vector<bool> &classes) {
    std::vector<std::uint32_t> ranked = times;
    const auto limit = ranked.begin() + std::ssize(ranked) * 9 / 10;
    std::ranges::nth_element(ranked, limit);

    struct Moments {
        double count, mean, squares;
        [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }
    };
    std::array<Moments, 2> of{};
    for (std::size_t at = 0; at < times.size(); at++) {
        if (times[at] <= *limit) {
            Moments &moments = of.at(classes[at]);
            const double distance = times[at] - moments.mean;
            moments.mean += distance / ++moments.count;
            moments.squares += distance * (times[at] - moments.mean);
        }
    }
    // A coarse clock can give every sample of a class the same time.
    const double variance = std::max(of[0].variance_of_mean() + of[1].variance_of_mean(), 1e-6);
    return (of[1].mean - of[0].mean) / std::sqrt(variance);
}

// The t of many short batches, each taken alone, so that a spell of noise spoils only its own. With
// no leak it is near a standard normal variable. With one it grows as the root of their number.
class Evidence {
public:
    void add(double t) {
        sum_ += t;
        batches_++;
    }
    [[nodiscard]] double t() const { return sum_ / std::sqrt(batches_); }

private:
    double sum_ = 0;
    int batches_ = 0;
};
