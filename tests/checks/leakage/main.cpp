// Looks for a difference in time between a fixed secret and random ones, with default Twofish keys.
// An experiment lasts until a variable-time key, timed by turns with the default, has shown one.
#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "trial.h"
#include "welch.h"

namespace {

constexpr double kSuspect = 4.5;  // |t|, which chance passes about once in 150,000 trials
constexpr int kRepeats = 2;       // so a leak must show that many times more, with the same sign

// The control's bar is higher, so that a default key that leaked as much could not be missed.
constexpr double kPlain = 10;
constexpr int kPlainTrials = 2;

// Some fixed secrets take just the average time, so there are several trials, each longer.
constexpr int kFewestTrials = 6;
constexpr int kFirstBatches = 16;
constexpr std::clock_t kPatience = 60 * CLOCKS_PER_SEC;  // of CPU time, which load does not use up

moray_status one_block(const moray_key *key, const Secret &secret, Secret &out) {
    return moray_ecb_encrypt(key, out.data(), secret.data(), MORAY_BLOCK_SIZE);
}

// The secret is 48 bytes of plaintext, and the nonce.
moray_status short_gcm(const moray_key *key, const Secret &secret, Secret &out) {
    return moray_gcm_encrypt(key, &secret[48], 12, nullptr, 0, &out[48], 16, out.data(),
                             secret.data(), 48);
}

constexpr std::array<Experiment, 3> kExperiments = {{
    {"one block, warm cache", one_block, false},
    {"one block, cold cache", one_block, true},
    {"GCM, cold cache", short_gcm, true},
}};

bool repeats(Trial &trial, int batches, double first_t) {
    for (int repeat = 0; repeat < kRepeats; repeat++) {
        Evidence again;
        for (int batch = 0; batch < 2 * batches; batch++) {
            again.add(trial.time_batch(0));
        }
        if (again.t() * std::copysign(1, first_t) < kSuspect) {
            return false;
        }
    }
    return true;
}

// Prints a line, and returns whether the experiment passed.
bool run(const Experiment &experiment, std::mt19937_64 &random) {
    const std::clock_t start = std::clock();
    double worst = 0;
    double worst_control = 0;
    std::size_t samples = 0;
    const auto report = [&](const char *verdict) {
        std::cerr << experiment.name << ": " << verdict << std::fixed << std::setprecision(1)
                  << " (|t| up to " << worst << ", the control's up to " << worst_control << ", in "
                  << samples << " samples)\n";
    };
    for (int trials = 0, plain = 0, batches = kFirstBatches;
         trials < kFewestTrials || plain < kPlainTrials; trials++, batches += batches / 4) {
        if (std::clock() - start > kPatience) {
            report("THE CONTROL DID NOT LEAK");
            return false;
        }
        Trial trial(experiment, random);
        Evidence usual;
        Evidence control;
        for (int batch = 0; batch < batches; batch++, samples += Trial::kBatch) {
            usual.add(trial.time_batch(0));
            control.add(trial.time_batch(MORAY_VARIABLE_TIME));
        }
        worst = std::max(worst, std::abs(usual.t()));
        worst_control = std::max(worst_control, std::abs(control.t()));
        plain += std::abs(control.t()) > kPlain ? 1 : 0;
        if (std::abs(usual.t()) > kSuspect && repeats(trial, batches, usual.t())) {
            report("LEAKS");
            return false;
        }
    }
    report("no leak seen");
    return true;
}

}  // namespace

int main() try {
    std::mt19937_64 random(std::random_device{}());
    bool passed = true;
    for (const Experiment &experiment : kExperiments) {
        passed = run(experiment, random) && passed;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception &error) {
    std::cerr << "moray-leakage: " << error.what() << '\n';
    return EXIT_FAILURE;
}
