// The example's feed-forward hash, against its definition on the reference cipher.
#include <algorithm>

#include "examples/serpent_hash.h"
#include "reference/reference.h"
#include "support/fixtures.h"

namespace {

Block by_definition(Bytes message) {
    const std::uint64_t bits = 8 * std::uint64_t{message.size()};
    message.push_back(0x80);
    while (message.size() % 32 != 24) {
        message.push_back(0);
    }
    for (int shift = 0; shift < 64; shift += 8) {
        message.push_back(static_cast<std::uint8_t>(bits >> shift));
    }
    Block digest{};
    for (auto piece = message.begin(); piece != message.end(); piece += 32) {
        const Block encrypted = reference::serpent({piece, piece + 32}).encrypt(digest);
        std::ranges::transform(digest, encrypted, digest.begin(), std::bit_xor());
    }
    return digest;
}

class HashExample : public testing::Test, protected Random {};

TEST_F(HashExample, FollowsItsDefinitionAtEachLength) {
    const Bytes bytes = random_bytes(100);
    for (std::size_t len = 0; len < bytes.size(); len++) {
        const std::size_t whole = len - len % HASH_PIECE;
        Block digest{};
        ASSERT_EQ(hash_pieces(digest.data(), bytes.data(), whole, 0), MORAY_OK);
        ASSERT_EQ(hash_finish(digest.data(), &bytes[whole], len, 0), MORAY_OK);
        EXPECT_EQ(digest, by_definition({bytes.data(), &bytes[len]})) << len << " bytes";
    }
}

TEST_F(HashExample, PassesOnAnError) {
    Block digest{};
    EXPECT_EQ(hash_finish(digest.data(), digest.data(), 0, MORAY_KEYING_ZERO),
              MORAY_ERROR_TWOFISH_ONLY);
}

}  // namespace
