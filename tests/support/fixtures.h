// What the suites share.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "support/subject.h"

// A suite that runs once for each kernel and ladder, and is skipped where the CPU lacks one.
class KernelTest : public testing::TestWithParam<Subject> {
protected:
    void SetUp() override;

    static const Subject &subject() { return GetParam(); }
    static std::size_t batch_bytes() { return subject().widest().batch * kBlock; }

    // The generator has the same seed in every test, so a failure repeats.
    std::size_t below(std::size_t limit) { return random_() % limit; }
    Bytes random_bytes(std::size_t len);
    Block random_block();

    // The given kind of work for the subject's cipher, with random keys and IV.
    Job random_job(Job kind, std::size_t key_len = 32);

    // A length that the job's mode accepts, up to about `limit`.
    std::size_t random_length(const Job &job, std::size_t limit);

private:
    std::mt19937_64 random_;
};

std::string subject_test_name(const testing::TestParamInfo<Subject> &info);
void PrintTo(const Subject &subject, std::ostream *out);

#define ON_EVERY_KERNEL(suite) \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(all_subjects()), subject_test_name)

// Each mode in each direction. The sectors are 48 bytes.
const std::vector<Job> &every_kind();

bool accepts_length(const Job &job, std::size_t len);

std::ostream &operator<<(std::ostream &out, const Job &job);

Bytes from_hex(const std::string &hex);
Block to_block(const Bytes &bytes);
