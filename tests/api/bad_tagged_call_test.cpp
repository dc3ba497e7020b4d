// CMAC, EAX, GCM and OCB refuse bad arguments with nothing written, and any change to a message.
#include "support/composed.h"

namespace {

std::vector<Job> tagged_kinds(bool needs_aead) {
    std::vector<Job> kinds;
    for (Job kind : composed_kinds()) {
        if (needs_aead ? kind.aead() : kind.tagged()) {
            kinds.push_back(kind);
            kind.decrypt = true;
            kinds.push_back(kind);
        }
    }
    return kinds;
}

// A good call, which each test then spoils in one way.
class BadTaggedCall : public testing::TestWithParam<Job>, protected Random {
protected:
    static constexpr std::size_t kLen = 37;
    static constexpr std::size_t kSlot = 3 * kLen;  // a buffer, with room for another on each side

    std::uint8_t *slot(std::size_t number) { return &memory.at(number * kSlot + kLen); }

    TaggedArguments good() {
        return {key.get(), slot(0), job.nonce.size(), slot(1), job.aad.size(),
                slot(2),   kBlock,  slot(3),          slot(4), kLen};
    }

    // Good arguments lead to a tag, which in decryption is the wrong one.
    template <typename Spoil>
    void expect(moray_status status, Spoil spoil) {
        memory = noise;
        TaggedArguments arguments = good();
        spoil(arguments);
        EXPECT_EQ(call_tagged(job, arguments),
                  status == MORAY_OK && job.decrypt ? MORAY_ERROR_WRONG_TAG : status);
        EXPECT_TRUE(status == MORAY_OK || memory == noise) << status;
    }

    Job job = GetParam();
    Key key = make_key(MORAY_SERPENT, Bytes(32, 1));
    const Bytes noise = random_bytes(5 * kSlot);
    Bytes memory = noise;
};
INSTANTIATE_TEST_SUITE_P(, BadTaggedCall, testing::ValuesIn(tagged_kinds(false)));

TEST_P(BadTaggedCall, Null) {
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.key = nullptr; });
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.tag = nullptr; });
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.in = nullptr; });
    expect(MORAY_OK, [](auto &a) { a.in = a.out = nullptr, a.len = 0; });
}

TEST_P(BadTaggedCall, WipedKey) {
    moray_key_wipe(key.get());
    expect(MORAY_ERROR_KEY_NOT_SET, [](auto &) {});
}

// The last few would pass a check that shifts by the length, or that narrows it.
TEST_P(BadTaggedCall, TagLength) {
    for (std::size_t len = 0; len <= 80; len++) {
        expect(takes_tag_length(job.mode, len) ? MORAY_OK : MORAY_ERROR_TAG_LENGTH,
               [&](auto &a) { a.tag_len = len; });
    }
    for (const std::size_t len : {256 + kBlock, SIZE_MAX / 2 + 1 + kBlock, SIZE_MAX}) {
        expect(MORAY_ERROR_TAG_LENGTH, [&](auto &a) { a.tag_len = len; });
    }
}

TEST_P(BadTaggedCall, AnyChangedBitIsAWrongTag) {
    const TaggedArguments arguments = good();
    TaggedArguments sealing = arguments;
    sealing.out = slot(4);
    const Bytes plain(slot(4), slot(4) + kLen);
    ASSERT_EQ(call_tagged({.mode = job.mode}, sealing), MORAY_OK);
    const Job opening = {.mode = job.mode, .decrypt = true};

    // Decryption's turn is in place.
    const TaggedArguments &used = job.decrypt ? sealing : arguments;
    for (const Data field : {Data(slot(0), used.nonce_len), Data(slot(1), used.aad_len),
                             Data(slot(2), kBlock), Data(slot(4), kLen)}) {
        for (std::size_t bit = 0; bit < 8 * field.size(); bit++) {
            std::fill_n(slot(3), kLen, 0xff);
            field[bit / 8] ^= 1U << bit % 8;
            Bytes expected = memory;
            if (job.aead() && used.out != used.in) {
                std::fill_n(&expected[used.out - memory.data()], kLen, 0);
            }
            ASSERT_EQ(call_tagged(opening, used), MORAY_ERROR_WRONG_TAG) << bit;
            ASSERT_EQ(memory, expected) << bit;
            field[bit / 8] ^= 1U << bit % 8;
        }
    }
    ASSERT_EQ(call_tagged(opening, used), MORAY_OK);
    EXPECT_TRUE(std::equal(plain.begin(), plain.end(), job.aead() ? used.out : used.in));
}

using BadAeadCall = BadTaggedCall;
INSTANTIATE_TEST_SUITE_P(, BadAeadCall, testing::ValuesIn(tagged_kinds(true)));

TEST_P(BadAeadCall, Null) {
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.out = nullptr; });
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.nonce = nullptr; });
    expect(MORAY_ERROR_NULL_POINTER, [](auto &a) { a.aad = nullptr; });
    expect(MORAY_OK, [](auto &a) { a.aad = nullptr, a.aad_len = 0; });
    expect(job.mode == Mode::kGcm ? MORAY_ERROR_NONCE_LENGTH : MORAY_OK,
           [](auto &a) { a.nonce = nullptr, a.nonce_len = 0; });
}

TEST_P(BadAeadCall, NonceLength) {
    for (std::size_t len = 0; len <= kLen; len++) {
        expect(takes_nonce_length(job.mode, len) ? MORAY_OK : MORAY_ERROR_NONCE_LENGTH,
               [&](auto &a) { a.nonce_len = len; });
    }
}

TEST_P(BadAeadCall, Overlap) {
    constexpr auto kEnd = static_cast<std::ptrdiff_t>(kLen);
    for (std::ptrdiff_t shift = -kEnd; shift <= kEnd; shift++) {
        SCOPED_TRACE(shift);
        const auto if_it_meets = [&](std::size_t len, moray_status error) {
            return shift < kEnd && shift + static_cast<std::ptrdiff_t>(len) > 0 ? error : MORAY_OK;
        };
        expect(shift == 0 ? MORAY_OK : if_it_meets(kLen, MORAY_ERROR_OVERLAP),
               [&](auto &a) { a.in = a.out + shift; });
        expect(if_it_meets(job.nonce.size(), MORAY_ERROR_IV_OVERLAP),
               [&](auto &a) { a.nonce = a.out + shift; });
        expect(if_it_meets(kBlock, MORAY_ERROR_MAC_OVERLAP),
               [&](auto &a) { a.tag = a.out + shift; });
    }
}

}  // namespace
