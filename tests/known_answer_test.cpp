#include <set>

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

// Checks the cipher's answers in both directions, and returns the modes that they covered.
std::set<Mode> check(const std::vector<Answer> &answers, moray_cipher cipher,
                     const std::function<Bytes(const Job &, const Bytes &)> &result) {
    std::set<Mode> modes;
    for (auto [place, job, plaintext, ciphertext] : answers) {
        if (job.cipher != cipher) {
            continue;
        }
        if (job.key.empty()) {  // Linux accepts one
            moray_key *key = nullptr;
            EXPECT_EQ(moray_key_new(&key, cipher, plaintext.data(), 0, 0), MORAY_ERROR_KEY_LENGTH);
            continue;
        }
        EXPECT_EQ(result(job, plaintext), ciphertext) << place;
        job.decrypt = true;
        EXPECT_EQ(result(job, ciphertext), plaintext) << place;
        modes.insert(job.mode);
    }
    return modes;
}

class KnownAnswers : public KernelTest {
protected:
    static Bytes result(const Job &job, const Bytes &data) {
        return result_of(prepare(subject(), job), data);
    }
};
ON_EVERY_KERNEL(KnownAnswers);

TEST_P(KnownAnswers, BuiltIn) {
    EXPECT_EQ(check(built_in_answers(), subject().cipher(), result).size(), 1U);
}

TEST_P(KnownAnswers, Public) {
    REQUIRE_VECTORS();
    EXPECT_EQ(check(public_answers(), subject().cipher(), result).size(), 4U);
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
