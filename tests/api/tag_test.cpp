#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/stepping.h"

namespace {

class VerifyTag : public testing::Test, protected Random {};

TEST_F(VerifyTag, SeesEverySingleBitAtEveryLengthBetweenGuardPages) {
    Guarded tags(kBlock);
    Guarded others(kBlock);
    for (const bool at_end : {false, true}) {
        for (std::size_t len = 1; len <= 4 * kBlock + 1; len++) {
            const Bytes bytes = random_bytes(len);
            const std::uint8_t *tag = tags.place(bytes, at_end);
            std::uint8_t *other = others.place(bytes, at_end);
            ASSERT_EQ(moray_verify_tag(tag, other, len), MORAY_OK) << len;
            for (std::size_t bit = 0; bit < 8 * len; bit++) {
                other[bit / 8] ^= 1 << bit % 8;
                ASSERT_EQ(moray_verify_tag(tag, other, len), MORAY_ERROR_WRONG_TAG)
                    << "bit " << bit << " of " << len;
                other[bit / 8] ^= 1 << bit % 8;
            }
        }
    }
}

// Differences that were added or XORed together would cancel.
TEST_F(VerifyTag, SeesTheSameDifferenceInEveryByte) {
    const Bytes zeros(256);
    for (int difference = 1; difference < 256; difference++) {
        const Bytes other(zeros.size(), difference);
        ASSERT_EQ(moray_verify_tag(zeros.data(), other.data(), other.size()),
                  MORAY_ERROR_WRONG_TAG);
    }
}

TEST_F(VerifyTag, RunsTheSameInstructionsWhereverTheTagsDiffer) {
    const Block tag = random_block();
    Block other = tag;
    const std::function<void()> verify = [&] {
        moray_verify_tag(tag.data(), other.data(), kBlock);
    };
    const CodePath equal(verify);
    ASSERT_TRUE(equal.enters(moray_verify_tag));
    for (std::size_t byte = kBlock; byte-- > 0;) {
        other[byte] ^= 0xff;
        EXPECT_EQ(CodePath(verify).addresses, equal.addresses) << "from byte " << byte;
    }
}

TEST_F(VerifyTag, NeverAcceptsAnEmptyOrMissingTag) {
    const Block tag{};
    EXPECT_EQ(moray_verify_tag(tag.data(), tag.data(), 0), MORAY_ERROR_TAG_LENGTH);
    EXPECT_EQ(moray_verify_tag(nullptr, nullptr, 0), MORAY_ERROR_TAG_LENGTH);
    EXPECT_EQ(moray_verify_tag(nullptr, tag.data(), kBlock), MORAY_ERROR_NULL_POINTER);
    EXPECT_EQ(moray_verify_tag(tag.data(), nullptr, kBlock), MORAY_ERROR_NULL_POINTER);
    EXPECT_EQ(moray_verify_tag(nullptr, nullptr, kBlock), MORAY_ERROR_NULL_POINTER);
}

}  // namespace
