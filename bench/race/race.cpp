#include "race.h"

#include <cmath>
#include <cstring>
#include <random>
#include <stdexcept>

#include "contest.h"

namespace {

void enter(Contest &contest, const Race &race) {
    const auto input = std::make_shared<const Bytes>(race.input());
    for (const Entrant &entrant : race.entrants) {
        if (Operation operation = entrant.start()) {
            contest.enter(race.name + entrant.library, std::move(operation), input);
        }
    }
}

Figures times_of(const Race &race, const Contest &contest, Statistic statistic) {
    Figures times;
    for (const Entrant &entrant : race.entrants) {
        const double cycles = contest.cycles(race.name + entrant.library, statistic);
        if (std::isfinite(cycles)) {
            times[entrant.library] = cycles / static_cast<double>(race.units);
        }
    }
    return times;
}

// Infinite if there is no peer.
double fastest_peer(const Figures &times) {
    double least = INFINITY;
    for (const auto &[library, time] : times) {
        if (library != kMoray && library != kVariableTime) {
            least = std::min(least, time);
        }
    }
    return least;
}

Figures figures_of(const Race &race, const Contest &contest) {
    Figures figures = times_of(race, contest, best);
    const double peer = fastest_peer(figures);
    if (std::isfinite(peer) && figures.contains(kMoray)) {
        const Figures medians = times_of(race, contest, median);
        figures.emplace(kRatio, peer / figures.at(kMoray));
        figures.emplace(kMedianRatio, fastest_peer(medians) / medians.at(kMoray));
        if (figures.contains(kVariableTime)) {
            figures.emplace(kVariableTimeRatio, peer / figures.at(kVariableTime));
        }
    }
    return figures;
}

}  // namespace

Race Race::beside(Measure what, const Race &other) const {
    Race race = *this;
    race.measure = what;
    race.base = std::make_shared<const Race>(other);
    return race;
}

void Race::check_agreement() const {
    const Bytes data = input();
    const Bytes expected = result_of(entrants.front().start(), data);
    for (const Entrant &entrant : std::span(entrants).subspan(1)) {
        const Operation operation = entrant.start();
        if (operation && result_of(operation, data) != expected) {
            throw std::runtime_error(name + ": " + entrant.library +
                                     " and Moray give different bytes");
        }
    }
}

std::vector<Figures> run_together(const std::vector<Race> &races,
                                  const std::function<bool()> &another_turn) {
    Contest contest;
    for (const Race &race : races) {
        enter(contest, race);
    }
    while (another_turn()) {
        contest.take_turns();
    }
    std::vector<Figures> figures;
    figures.reserve(races.size());
    for (const Race &race : races) {
        figures.push_back(figures_of(race, contest));
    }
    return figures;
}

Figures Race::run(const std::function<bool()> &another_turn) const {
    const std::vector<Figures> found =
        run_together(base ? std::vector{*this, *base} : std::vector{*this}, another_turn);
    Figures figures = found.front();
    if (base) {
        const Figures &others = found.back();
        const std::string over = "_over_" + base->name.substr(base->name.find('/') + 1);
        if (measure == kTimeOver) {
            figures["time" + over] = figures.at(kMoray) / others.at(kMoray);
        } else if (measure == kSpeedOver) {
            figures["speed" + over] = others.at(kMoray) / figures.at(kMoray);
        } else if (figures.contains(kRatio) && others.contains(kRatio)) {
            figures["ratio" + over] = figures.at(kRatio) / others.at(kRatio);
        }
    }
    return figures;
}

// Long ones repeat, as the generator is slower than the ciphers.
Bytes seeded_bytes(std::size_t len, unsigned seed) {
    constexpr std::size_t kPeriod = 1 << 20;
    Bytes bytes(len);
    std::generate_n(bytes.begin(), std::min(len, kPeriod), std::mt19937(seed));
    for (std::size_t at = kPeriod; at < len; at += kPeriod) {
        std::memcpy(&bytes[at], bytes.data(), std::min(kPeriod, len - at));
    }
    return bytes;
}
