// Times calls whose secret is either one fixed value or a random one, in a random order.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "moray.h"

using Secret = std::array<std::uint8_t, 64>;

struct Experiment {
    const char *name;
    moray_status (*call)(const moray_key *key, const Secret &secret, Secret &out);
    bool cold;  // whether the key and the constant tables leave the caches before each sample
};

// One key and one fixed secret, both drawn at random.
class Trial {
public:
    static constexpr std::size_t kBatch = 500;

    Trial(const Experiment &experiment, std::mt19937_64 &random);

    // Welch's t for kBatch more samples, with the key set with those flags.
    double time_batch(unsigned flags);

private:
    Secret random_secret();

    const Experiment &experiment_;
    std::mt19937_64 &random_;
    Secret key_bytes_ = random_secret();
    Secret fixed_ = random_secret();

    // Every kind of key has the same address, which decides what it shares a cache set with.
    alignas(64) std::array<std::uint8_t, MORAY_KEY_MAX_SIZE> key_storage_{};
    std::vector<Secret> secrets_{kBatch};
    std::vector<Secret> outputs_{kBatch};
};
