#include <algorithm>
#include <iostream>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/vectors.h"

namespace {

struct Answer {
    std::string place;
    Job job;
    Bytes plaintext;
    Bytes ciphertext;
};

Answer block_answer(const std::string &place, moray_cipher cipher, const std::string &key,
                    const std::string &plaintext, const std::string &ciphertext) {
    return {
        place, {.cipher = cipher, .key = from_hex(key)}, from_hex(plaintext), from_hex(ciphertext)};
}

// From the Twofish submission and from NESSIE.
std::vector<Answer> built_in_answers() {
    const std::string zeros(32, '0');
    const std::string counting = "0123456789abcdeffedcba98765432100011223344556677";
    return {
        block_answer("128", MORAY_TWOFISH, zeros, zeros, "9f589f5cf6122c32b6bfec2f2ae8c35a"),
        block_answer("192", MORAY_TWOFISH, counting, zeros, "cfd1d2e5a9be9cdf501f13b892bd2248"),
        block_answer("256", MORAY_TWOFISH, counting + "8899aabbccddeeff", zeros,
                     "37527be0052334b89f0cfccae87cfa20"),
        block_answer("128", MORAY_SERPENT, "80" + std::string(30, '0'), zeros,
                     "264e5481eff42a4606abda06c0bfda3d"),
        block_answer("192", MORAY_SERPENT, "80" + std::string(46, '0'), zeros,
                     "9e274ead9b737bb21efcfca548602689"),
        block_answer("256", MORAY_SERPENT, "80" + std::string(62, '0'), zeros,
                     "a223aa1288463c0e2be38ebd825616c0"),
    };
}

std::vector<Answer> read_public_answers() {
    const std::map<std::string, moray_cipher> ciphers = {{"twofish", MORAY_TWOFISH},
                                                         {"serpent", MORAY_SERPENT}};
    const std::map<std::string, Mode> modes = {
        {"ecb", Mode::kEcb}, {"cbc", Mode::kCbc}, {"ctr", Mode::kCtr}, {"xts", Mode::kXts}};
    std::vector<Answer> answers;
    for (const auto &file : std::filesystem::directory_iterator(vectors_folder() / "lines")) {
        for (const auto &[place, fields] : read_lines(file)) {
            if (!modes.contains(fields.at("mode"))) {
                continue;
            }
            Answer answer = block_answer(place, ciphers.at(fields.at("cipher")), fields.at("key"),
                                         fields.at("pt"), fields.at("ct"));
            Job &job = answer.job;
            job.mode = modes.at(fields.at("mode"));
            if (job.mode != Mode::kEcb) {
                job.iv = to_block(from_hex(fields.at("iv")));
            }
            if (job.xts()) {
                job.tweak_key.assign(job.key.begin() + std::ssize(job.key) / 2, job.key.end());
                job.key.resize(job.key.size() / 2);
            }
            answers.push_back(answer);
        }
    }
    return answers;
}

const std::vector<Answer> &public_answers() {
    static const std::vector<Answer> answers = read_public_answers();
    return answers;
}

constexpr int kEmulatedSample = 32;

using Result = std::function<Bytes(const Job &, const Bytes &)>;

// Checks the cipher's answers in both directions, and counts them by mode. An emulated CPU takes
// an even sample of each mode.
std::map<Mode, int> check(const std::vector<Answer> &answers, moray_cipher cipher,
                          const Result &result) {
    std::map<Mode, int> totals;
    for (const Answer &answer : answers) {
        totals[answer.job.mode] += answer.job.cipher == cipher ? 1 : 0;
    }
    const bool emulated = testing_emulated();
    std::map<Mode, int> seen;
    std::map<Mode, int> counts;
    for (const Answer &answer : answers) {
        const int stride = emulated ? 1 + totals[answer.job.mode] / kEmulatedSample : 1;
        if (answer.job.cipher != cipher || seen[answer.job.mode]++ % stride != 0) {
            continue;
        }
        auto [place, job, plaintext, ciphertext] = answer;
        if (job.key.empty()) {  // Linux accepts one
            moray_key *key = nullptr;
            EXPECT_EQ(moray_key_new(&key, cipher, plaintext.data(), 0, 0), MORAY_ERROR_KEY_LENGTH);
            continue;
        }
        EXPECT_EQ(result(job, plaintext), ciphertext) << place;
        job.decrypt = true;
        EXPECT_EQ(result(job, ciphertext), plaintext) << place;
        counts[job.mode]++;
    }
    return counts;
}

// tests/emulated/run.py looks for this line.
void announce(const std::string &kernel, const std::map<Mode, int> &counts) {
    int total = 0;
    for (const auto &[mode, count] : counts) {
        total += count;
    }
    if (testing_emulated()) {
        std::cout << "Public vectors on " << kernel << ": " << total << '\n';
    }
}

class KnownAnswers : public KernelTest {
protected:
    // A block of ECB goes through every lane of the widest kernel.
    static Bytes result(const Job &job, const Bytes &data) {
        if (job.mode != Mode::kEcb || data.size() != kBlock) {
            return result_of(prepare(subject(), job), data);
        }
        Bytes batch;
        while (batch.size() < batch_bytes()) {
            batch.insert(batch.end(), data.begin(), data.end());
        }
        prepare(subject(), job)(batch);
        if (std::equal(batch.begin() + kBlock, batch.end(), batch.begin())) {
            batch.resize(kBlock);
        }
        return batch;
    }
};
ON_EVERY_KERNEL(KnownAnswers);

TEST_P(KnownAnswers, BuiltIn) {
    EXPECT_EQ(check(built_in_answers(), subject().cipher(), result).size(), 1U);
}

// They are too short to reach more of a ladder than one kernel.
using PublicAnswers = KnownAnswers;
ON_KERNELS(PublicAnswers, lone_kernels());

TEST_P(PublicAnswers, InEveryMode) {
    REQUIRE_VECTORS();
    const std::map<Mode, int> counts = check(public_answers(), subject().cipher(), result);
    EXPECT_EQ(counts.size(), 4U);
    announce(subject().name, counts);
}

using DualPublicAnswers = KernelTest;
ON_KERNELS(DualPublicAnswers, dual_kernels());

// With one key and one start in both streams, the MAC is the last block of the ciphertext.
TEST_P(DualPublicAnswers, OfCbcInBothStreams) {
    REQUIRE_VECTORS();
    std::vector<Answer> answers;
    std::ranges::copy_if(public_answers(), std::back_inserter(answers),
                         [](const Answer &answer) { return answer.job.mode == Mode::kCbc; });
    const auto counts = check(answers, subject().cipher(), [](const Job &job, const Bytes &in) {
        Bytes out(in.size());
        Block iv = job.iv;
        Block mac = job.iv;
        EXPECT_EQ(cbc_and_mac(job.decrypt)(make_key(subject(), job.key).get(),
                                           make_key(subject(), job.key).get(), iv.data(),
                                           mac.data(), out.data(), in.data(), in.size()),
                  MORAY_OK);
        EXPECT_TRUE(std::equal(mac.rbegin(), mac.rend(), (job.decrypt ? in : out).crbegin()));
        return out;
    });
    EXPECT_EQ(counts.size(), 1U);
    announce(subject().name, counts);
}

TEST(Reference, GivesTheBuiltInAnswers) {
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        EXPECT_EQ(check(built_in_answers(), cipher, reference::result).size(), 1U);
    }
}

TEST(Reference, GivesThePublicAnswers) {
    REQUIRE_VECTORS();
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        EXPECT_EQ(check(public_answers(), cipher, reference::result).size(), 4U);
    }
}

}  // namespace
