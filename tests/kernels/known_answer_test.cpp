#include <nettle/sha1.h>

#include <algorithm>
#include <iostream>

#include "reference/reference.h"
#include "support/composed.h"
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

// A line of an unknown cipher or mode throws, so that none is passed over.
Answer answer_in(const Record &record) {
    static const std::map<std::string, moray_cipher> ciphers = {{"twofish", MORAY_TWOFISH},
                                                                {"serpent", MORAY_SERPENT}};
    static const std::map<std::string, Mode> modes = {
        {"ecb", Mode::kEcb}, {"cbc", Mode::kCbc}, {"ctr", Mode::kCtr},   {"xts", Mode::kXts},
        {"cfb", Mode::kCfb}, {"ofb", Mode::kOfb}, {"cmac", Mode::kCmac}, {"eax", Mode::kEax},
        {"gcm", Mode::kGcm}, {"ocb", Mode::kOcb}};
    const auto field = [&](const char *name) {
        return record.fields.contains(name) ? from_hex(record.fields.at(name)) : Bytes();
    };
    Job job = {.cipher = ciphers.at(record.fields.at("cipher")),
               .mode = modes.at(record.fields.at("mode")),
               .key = field("key")};
    if (job.xts()) {
        job.tweak_key.assign(job.key.begin() + std::ssize(job.key) / 2, job.key.end());
        job.key.resize(job.key.size() / 2);
    }
    if (!job.tagged()) {
        job.iv = job.mode == Mode::kEcb ? Block() : to_block(field("iv"));
        return {record.place, job, field("pt"), field("ct")};
    }
    const Bytes tag = field("tag");
    job.nonce = field("iv");
    job.aad = field("aad");
    job.tag_len = tag.size();
    Answer answer = {record.place, job, field("pt"), field(job.aead() ? "ct" : "pt")};
    answer.ciphertext.insert(answer.ciphertext.end(), tag.begin(), tag.end());
    answer.plaintext.resize(answer.plaintext.size() + kBlock);
    answer.ciphertext.resize(answer.plaintext.size());
    return answer;
}

std::vector<Answer> read_public_answers() {
    std::vector<Answer> answers;
    for (const auto &file : std::filesystem::directory_iterator(vectors_folder() / "lines")) {
        const std::vector<Record> records = read_lines(file);
        EXPECT_FALSE(records.empty()) << file << " has no case";
        std::ranges::transform(records, std::back_inserter(answers), answer_in);
    }
    return answers;
}

const std::vector<Answer> &public_answers() {
    static const std::vector<Answer> answers = read_public_answers();
    return answers;
}

std::vector<Answer> public_answers_if(bool (*wanted)(const Job &)) {
    std::vector<Answer> answers;
    std::ranges::copy_if(public_answers(), std::back_inserter(answers), wanted, &Answer::job);
    return answers;
}

// Serpent has none for CFB or OFB.
std::size_t modes_with_answers(moray_cipher cipher) { return cipher == MORAY_TWOFISH ? 10 : 8; }

constexpr int kEmulatedSample = 32;
constexpr int kEmulatedTaggedSample = 4;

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
        const int sample = answer.job.tagged() ? kEmulatedTaggedSample : kEmulatedSample;
        const int stride = emulated ? 1 + totals[answer.job.mode] / sample : 1;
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
        if (job.tagged()) {  // the tag stays
            std::ranges::copy(tag_of(ciphertext), tag_of(plaintext).begin());
        }
        EXPECT_EQ(result(job, ciphertext), plaintext) << place;
        counts[job.mode]++;
    }
    return counts;
}

// tests/ports/emulated/run.py looks for this line.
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
    // A block of ECB goes through every position of the widest kernel.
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
    EXPECT_EQ(counts.size(), modes_with_answers(subject().cipher()));
    announce(subject().name, counts);
}

using TaggedAnswers = KnownAnswers;
ON_KERNELS(TaggedAnswers, capped_subjects());

TEST_P(TaggedAnswers, UnderEachCap) {
    REQUIRE_VECTORS();
    const auto answers = public_answers_if([](const Job &job) { return job.tagged(); });
    EXPECT_EQ(check(answers, subject().cipher(), result).size(), 4U);
}

// No cap leads to some rows, so these are called directly.
class GhashAnswers : public AeadKernelTest {
protected:
    static Block hash(const Block &key, const Bytes &first, const Bytes &second) {
        Bytes blocks;
        Bytes lengths;
        for (const Bytes &text : {first, second}) {
            blocks.insert(blocks.end(), text.begin(), text.end());
            blocks.resize((blocks.size() + kBlock - 1) / kBlock * kBlock);
            for (int shift = 56; shift >= 0; shift -= 8) {
                lengths.push_back(std::uint64_t{8} * text.size() >> shift);
            }
        }
        blocks.insert(blocks.end(), lengths.begin(), lengths.end());
        moray_ghash ghash{};
        std::ranges::copy(key, ghash.key);
        row().ghash(&ghash, blocks.data(), blocks.size() / kBlock);
        return std::to_array(ghash.hash);
    }
};
ON_ROWS(GhashAnswers, aead_kernels());

TEST_P(GhashAnswers, GiveGcmsTags) {
    REQUIRE_VECTORS();
    const auto answers = public_answers_if(
        [](const Job &job) { return job.mode == Mode::kGcm && job.nonce.size() != 12; });
    for (auto [place, job, plaintext, sealed] : answers) {
        const auto &encrypt = reference::remembering(job.cipher, job.key).encrypt;
        const Block mask = encrypt(hash(encrypt({}), {}, job.nonce));
        Block tag = hash(encrypt({}), job.aad, {sealed.begin(), sealed.end() - kBlock});
        std::ranges::transform(tag, mask, tag.begin(), std::bit_xor());
        EXPECT_TRUE(
            std::ranges::equal(Data(tag).first(job.tag_len), tag_of(sealed).first(job.tag_len)))
            << place;
    }
    EXPECT_FALSE(answers.empty());
    announce(row().name, {{Mode::kGcm, answers.size()}});
}

// As ocb-large.txt says: each block is the start of the SHA-1 of its offset.
Bytes large_ocb_text() {
    Bytes text(2097184);
    for (std::uint32_t at = 0; at < text.size(); at += kBlock) {
        const auto offset = std::bit_cast<std::array<std::uint8_t, 4>>(at);
        sha1_ctx hash;
        sha1_init(&hash);
        sha1_update(&hash, offset.size(), offset.data());
        sha1_digest(&hash, kBlock, &text[at]);
    }
    return text;
}

using LargeOcb = KernelTest;
ON_KERNELS(LargeOcb, testing_in_full() ? lone_kernels() : default_subjects());
ON_KERNELS_AS(Capped, LargeOcb, testing_in_full() ? capped_subjects() : std::vector<Subject>());

TEST_P(LargeOcb, GivesThePublishedTags) {
    REQUIRE_VECTORS();
    static const Bytes text = large_ocb_text();
    int count = 0;
    for (const Record &record : read_lines(vectors_folder() / "ocb-large.txt")) {
        auto [place, job, nothing, tag] = answer_in(record);
        if (job.cipher == subject().cipher()) {
            Bytes data = job.aad = text;
            data.resize(text.size() + kBlock);
            prepare(subject(), job)(data);
            EXPECT_TRUE(std::ranges::equal(tag_of(data), tag)) << place;
            count++;
        }
    }
    EXPECT_GE(count, 2);
}

using DualPublicAnswers = KernelTest;
ON_KERNELS(DualPublicAnswers, dual_kernels());

// With one key and one start in both streams, the MAC is the last block of the ciphertext.
TEST_P(DualPublicAnswers, OfCbcInBothStreams) {
    REQUIRE_VECTORS();
    const auto answers = public_answers_if([](const Job &job) { return job.mode == Mode::kCbc; });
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
        EXPECT_EQ(check(public_answers(), cipher, reference::result).size(),
                  modes_with_answers(cipher));
    }
}

TEST(PublicVectors, HaveNoFileThatNoTestReads) {
    REQUIRE_VECTORS();
    std::set<std::filesystem::path> known = {"README.md", "ocb-large.txt",
                                             "twofish-intermediate-values.txt"};
    for (const std::filesystem::path folder : {"monte-carlo/twofish", "monte-carlo/serpent"}) {
        for (const char *name : {"ecb_e_m.txt", "ecb_d_m.txt", "cbc_e_m.txt", "cbc_d_m.txt"}) {
            known.insert(folder / name);
        }
    }
    for (const auto &file : std::filesystem::recursive_directory_iterator(vectors_folder())) {
        const std::filesystem::path name = file.path().lexically_relative(vectors_folder());
        EXPECT_TRUE(file.is_directory() || name.parent_path() == "lines" || known.contains(name))
            << "no test reads " << name;
    }
}

}  // namespace
