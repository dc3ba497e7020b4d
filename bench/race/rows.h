// The work that is raced.
#pragma once

#include <optional>

#include "race.h"
#include "tools/support/subject.h"

inline constexpr std::size_t kBulkBytes = 16384;

// Moray on chosen kernels, and the libraries that it runs against.
struct Field {
    Subject subject;
    std::vector<Library> peers;
    std::optional<Subject> variable_time = std::nullopt;  // runs beside `subject`

    // An entrant for each of the two, which runs what `start` makes for it.
    [[nodiscard]] std::vector<Entrant> moray_entrants(
        const std::function<Operation(const Subject &)> &start) const;

    // The job with the subject's cipher, and with keys and an IV.
    [[nodiscard]] Job completed(Job job) const;

    // The job in calls of `call_bytes`, as many as fit `bytes` and at least one.
    [[nodiscard]] Race race(const std::string &name, const Job &job,
                            std::size_t call_bytes = kBulkBytes,
                            std::size_t bytes = kBulkBytes) const;
};

// For a call of `len` bytes, from a name such as "cbc-decrypt". Long XTS is in 4096-byte sectors.
Job job_named(const std::string &name, std::size_t len);

// Those that the build found. Each is kept from what code above `cap` it can do without.
std::vector<Library> found_peers(moray_isa cap = MORAY_ISA_HIGHEST);

// Every row for the subject's cipher. One of dual_kernels() has only those of CBC with MAC.
std::vector<Race> races_for(const Field &field);

// The last of those: 64 messages at once, and Serpent's hash.
std::vector<Race> many_races(const Field &field);

// OpenSSL's AES-256-XTS, if the build found it.
std::vector<Race> yardsticks();
