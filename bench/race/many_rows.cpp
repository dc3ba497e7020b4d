// The rows for many messages at once, in which the peers make a call for each, and for the hash.
#include <algorithm>

#include "examples/serpent_hash.h"
#include "rows.h"

namespace {

constexpr std::size_t kMessages = 64;

void check(moray_status status) {
    if (status != MORAY_OK) {
        throw std::runtime_error(moray_status_message(status));
    }
}

// The job under each of `count` keys.
std::vector<Job> rekeyed(const Job &job, std::size_t count) {
    std::vector<Job> jobs(count, job);
    for (std::size_t n = 0; n < count; n++) {
        jobs[n].key[0] ^= n;
    }
    return jobs;
}

// Making the list is part of the work.
Operation at_once(const Subject &subject, const std::vector<Job> &jobs, std::size_t len) {
    std::vector<std::shared_ptr<moray_key>> owned;
    std::array<const moray_key *, kMessages> keys{};
    for (std::size_t n = 0; n < kMessages; n++) {
        keys[n] =
            n < jobs.size() ? owned.emplace_back(make_key(subject, jobs[n].key)).get() : keys[0];
    }
    if (jobs[0].mode == Mode::kCmac) {
        return [owned, keys, len](Data data) {
            std::array<moray_cmac_message, kMessages> list;
            for (std::size_t n = 0; n < kMessages; n++) {
                std::uint8_t *message = &data[n * (len + kBlock)];
                list[n] = {keys[n], message + len, kBlock, message, len};
            }
            check(moray_cmac_many(list.data(), kMessages));
        };
    }
    return [owned, keys, len, iv = jobs[0].iv](Data data) {
        std::array<Block, kMessages> ivs;
        std::array<moray_cbc_message, kMessages> list;
        for (std::size_t n = 0; n < kMessages; n++) {
            ivs[n] = iv;
            list[n] = {keys[n], ivs[n].data(), &data[n * len], &data[n * len], len};
        }
        check(moray_cbc_encrypt_many(list.data(), kMessages));
    };
}

// A peer's CBC goes on from its last block, which this exchanges for the job's IV.
Operation restarting(const Operation &cbc, const Block &iv) {
    return [cbc, iv, last = iv](Data message) mutable {
        for (std::size_t n = 0; n < kBlock; n++) {
            message[n] ^= last[n] ^ iv[n];
        }
        cbc(message);
        std::ranges::copy(message.last(kBlock), last.begin());
    };
}

Operation one_by_one(const std::function<Operation(const Job &)> &way, const std::vector<Job> &jobs,
                     std::size_t len) {
    std::vector<Operation> streams;
    std::ranges::transform(jobs, std::back_inserter(streams),
                           [&](const Job &job) { return restarting(way(job), job.iv); });
    return [streams, len](Data data) {
        for (std::size_t n = 0; n < kMessages; n++) {
            streams[n % streams.size()](data.subspan(n * len, len));
        }
    };
}

// Its base is ECB on the same amount of data.
Race many(const Field &field, const std::string &name, Mode mode, std::size_t len,
          std::size_t key_count = 1) {
    const std::size_t bytes = kMessages * len;
    const std::vector<Job> jobs = rekeyed(field.completed({.mode = mode}), key_count);
    const Race ecb = field.race("ecb-encrypt", {.mode = Mode::kEcb}, bytes, bytes);
    Race race = field.race(name + '-' + std::to_string(len), jobs[0], len, bytes);
    race.kernel = ecb.kernel;
    for (const moray_kernel *kernel : field.subject.rungs()) {
        if (key_count > 1 && kernel->cbc_many_keys) {
            race.kernel = kernel->name;
            break;
        }
    }
    const std::vector<Entrant> own =
        field.moray_entrants([=](const Subject &moray) { return at_once(moray, jobs, len); });
    std::ranges::copy(own, race.entrants.begin());
    if (mode == Mode::kCbc) {
        race.entrants.resize(own.size());
        for (const Library &peer : field.peers) {
            for (const auto &way : peer.ways) {
                race.entrants.push_back({peer.name, [=] { return one_by_one(way, jobs, len); }});
            }
        }
    }
    return race.beside(Race::kSpeedOver, ecb);
}

// The proposal compares it with encrypting a block at a time, as CBC does.
Race hash(const Field &field) {
    const Field alone = {field.subject, {}};
    Race race = alone.race("hash", {.mode = Mode::kCbc});
    race.entrants[0].start = [flags = cap_flag(field.subject.widest().isa)]() -> Operation {
        return [flags](Data data) {
            Block digest{};
            check(hash_pieces(digest.data(), data.data(), data.size(), flags));
            std::ranges::copy(digest, data.begin());
        };
    };
    return race.beside(Race::kSpeedOver, alone.race("cbc-encrypt", {.mode = Mode::kCbc}));
}

}  // namespace

std::vector<Race> many_races(const Field &field) {
    std::vector<Race> races = {many(field, "many-cbc", Mode::kCbc, 512),
                               many(field, "many-cbc", Mode::kCbc, 4096),
                               many(field, "many-cmac", Mode::kCmac, 512)};
    if (field.subject.cipher() == MORAY_SERPENT) {
        races.push_back(many(field, "many-keys-cbc", Mode::kCbc, 512, kMessages));
        races.push_back(hash(field));
    }
    return races;
}
