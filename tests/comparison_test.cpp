// Seeded random work, against the reference and against other libraries.
#include <numeric>

#include "peers/peers.h"
#include "reference/reference.h"
#include "support/fixtures.h"

namespace {

class Comparison : public KernelTest {
protected:
    void compare_with(const Library &library, const std::vector<std::size_t> &key_lengths,
                      int repeats) {
        for (const Job &kind : every_kind()) {
            for (std::size_t i = 0; i < repeats * key_lengths.size(); i++) {
                Job job = random_job(kind, key_lengths[i % key_lengths.size()]);
                job.sector_size =
                    kBlock + below(2 * batch_bytes()) / kBlock * kBlock + below(2) * below(kBlock);
                job.tweak_step = 1 + below(8);
                const Bytes data = random_bytes(random_length(job, 3000));
                const Bytes ours = result_of(prepare(subject(), job), data);
                for (const auto &way : library.ways) {
                    ASSERT_EQ(ours, result_of(way(job), data)) << job << ", length " << data.size();
                }
            }
        }
    }

    static std::vector<std::size_t> every_key_length() {
        std::vector<std::size_t> lengths(MORAY_MAX_KEY_BYTES);
        std::iota(lengths.begin(), lengths.end(), 1);
        return lengths;
    }
};
ON_EVERY_KERNEL(Comparison);

TEST_P(Comparison, Reference) {
    const auto prepare_reference = [](const Job &job) -> Operation {
        return [job](Data data) {
            const Bytes result = reference::result(job, {data.begin(), data.end()});
            std::copy(result.begin(), result.end(), data.begin());
        };
    };
    compare_with({"reference", "", {prepare_reference}}, every_key_length(), 1);
}

TEST_P(Comparison, Nettle) {
    compare_with(peers::nettle(), every_key_length(), testing_in_full() ? 4 : 1);
}

// It has no 192-bit Twofish, and does not pad other lengths as Serpent defines.
TEST_P(Comparison, Libgcrypt) {
    compare_with(peers::gcrypt(), {16, 32}, testing_in_full() ? 50 : 10);
    if (subject().cipher() == MORAY_SERPENT) {
        compare_with(peers::gcrypt(), {24}, testing_in_full() ? 50 : 10);
    }
}

}  // namespace
