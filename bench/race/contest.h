// Times several operations in turn on one buffer, so that noise falls on them all alike.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>

#include "clock.h"
#include "tools/support/job.h"

using Samples = std::vector<double>;
using Statistic = double (*)(const Samples &);

inline double best(const Samples &samples) { return std::ranges::min(samples); }

inline double median(const Samples &samples) {
    Samples sorted = samples;
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
}

class Contest {
public:
    // Every call gets a fresh copy of `input`, so a tag in it stays valid. Operations that share a
    // name are ways of doing one thing, and the fastest counts.
    void enter(std::string name, Operation operation, std::shared_ptr<const Bytes> input) {
        storage_.resize(std::max(storage_.size(), input->size() + kCacheLine));
        contenders_.push_back({std::move(name), std::move(operation), std::move(input), {}});
    }

    // Times each operation once.
    void take_turns() {
        for (Contender &contender : contenders_) {
            if (contender.input->size() <= kMostToWarm) {
                contender.operation(loaded(*contender.input));  // takes the caches back
            }
            const Data data = loaded(*contender.input);
            contender.ticks.push_back(ticks_of([&] { contender.operation(data); }));
        }
        ticks_per_cycle_.push_back(timer_ticks_per_cycle(&this_timer()));
    }

    // In core cycles. Infinite if nothing has that name.
    [[nodiscard]] double cycles(const std::string &name, Statistic statistic = best) const {
        double least = std::numeric_limits<double>::infinity();
        for (const Contender &contender : contenders_) {
            if (contender.name == name) {
                least = std::min(least, statistic(contender.ticks));
            }
        }
        return least / best(ticks_per_cycle_);
    }

private:
    static constexpr std::size_t kCacheLine = 64;
    static constexpr std::size_t kMostToWarm = 1 << 20;  // beyond it, cold code and keys are lost

    struct Contender {
        std::string name;
        Operation operation;
        std::shared_ptr<const Bytes> input;
        Samples ticks;
    };

    Data loaded(const Bytes &input) {
        std::uint8_t *start = storage_.data();
        start += -reinterpret_cast<std::uintptr_t>(start) % kCacheLine;
        return {start, std::copy(input.begin(), input.end(), start)};
    }

    std::vector<Contender> contenders_;
    Bytes storage_;
    Samples ticks_per_cycle_;
};
