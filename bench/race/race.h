// One row of the table: the same work, done by Moray and by each peer in turn.
#pragma once

#include <map>
#include <memory>

#include "tools/support/job.h"

// The figures of a race, beside one for each library's name.
inline constexpr const char *kMoray = "Moray";
inline constexpr const char *kRatio = "ratio";
inline constexpr const char *kMedianRatio = "median_ratio";

// Moray again, with MORAY_VARIABLE_TIME. It is no peer, and has a ratio of its own.
inline constexpr const char *kVariableTime = "variable_time";
inline constexpr const char *kVariableTimeRatio = "variable_time_ratio";

using Figures = std::map<std::string, double>;

// One way of driving one library.
struct Entrant {
    std::string library;
    std::function<Operation()> start;  // sets the keys. Empty if the library lacks the mode
};

struct Race {
    std::string name;
    std::string kernel;
    std::function<Bytes()> input;
    std::size_t units;              // the bytes or keys in it
    std::vector<Entrant> entrants;  // Moray first

    // Optional: a race that runs in the same turns, for one more figure such as "time_over_cmac".
    enum Measure { kTimeOver, kSpeedOver, kRatioOver };
    Measure measure = kTimeOver;
    std::shared_ptr<const Race> base = nullptr;

    [[nodiscard]] Race beside(Measure what, const Race &other) const;

    // Throws unless every peer gives Moray's bytes.
    void check_agreement() const;

    // Times every entrant for as long as `another_turn` says. A library's figure is its best time,
    // in core cycles per unit.
    [[nodiscard]] Figures run(const std::function<bool()> &another_turn) const;
};

// The figures of each, from the same turns. Their names differ, and their bases are left out.
std::vector<Figures> run_together(const std::vector<Race> &races,
                                  const std::function<bool()> &another_turn);

Bytes seeded_bytes(std::size_t len, unsigned seed);
