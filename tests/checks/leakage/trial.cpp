#include "trial.h"

#include <x86intrin.h>

#include <cstring>
#include <stdexcept>

#include "welch.h"

extern "C" {
#include "gen/twofish_tables.h"
}

namespace {

// A warm sample repeats its call, as the leak of one is less than the clock's own jitter.
constexpr int kWarmCalls = 4;

void check(moray_status status) {
    if (status != MORAY_OK) {
        throw std::runtime_error(moray_status_message(status));
    }
}

void evict(const void *start, std::size_t len) {
    for (std::size_t at = 0; at < len; at += 64) {
        _mm_clflush(static_cast<const std::uint8_t *>(start) + at);
    }
}

std::uint32_t ticks() {
    _mm_mfence();
    _mm_lfence();
    const auto now = static_cast<std::uint32_t>(__rdtsc());
    _mm_lfence();
    return now;
}

}  // namespace

Trial::Trial(const Experiment &experiment, std::mt19937_64 &random)
    : experiment_(experiment), random_(random) {}

Secret Trial::random_secret() {
    Secret secret;
    for (std::size_t at = 0; at < secret.size(); at += sizeof(std::uint64_t)) {
        const std::uint64_t word = random_();
        std::memcpy(&secret[at], &word, sizeof word);
    }
    return secret;
}

double Trial::time_batch(unsigned flags) {
    // All secrets are in place before the first call, so the timed loop never sees a class.
    std::vector<bool> is_fixed(kBatch);
    for (std::size_t at = 0; at < kBatch; at++) {
        const std::array<Secret, 2> choices = {random_secret(), fixed_};
        is_fixed[at] = random_() % 2 != 0;
        secrets_[at] = choices.at(is_fixed[at]);
    }
    auto *key = reinterpret_cast<moray_key *>(key_storage_.data());
    check(moray_key_init(key, key_storage_.size(), MORAY_TWOFISH, key_bytes_.data(), 32, flags));
    const std::size_t key_size = moray_key_size(MORAY_TWOFISH, flags);

    std::vector<std::uint32_t> times(kBatch);
    for (std::size_t at = 0; at < kBatch; at++) {
        if (experiment_.cold) {
            evict(key, key_size);
            evict(moray_twofish_q, sizeof moray_twofish_q);
            evict(moray_twofish_last_q_and_mds, sizeof moray_twofish_last_q_and_mds);
        }
        const std::uint32_t start = ticks();
        for (int left = experiment_.cold ? 1 : kWarmCalls; left > 0; left--) {
            check(experiment_.call(key, secrets_[at], outputs_[at]));
            _mm_lfence();
        }
        times[at] = ticks() - start;
    }
    return welch_t(times, is_fixed);
}
