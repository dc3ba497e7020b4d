#include <fstream>
#include <sstream>

#include "support/fixtures.h"
#include "support/vectors.h"

namespace {

class Keys : public testing::TestWithParam<moray_cipher> {
protected:
    moray_key *storage() { return reinterpret_cast<moray_key *>(memory.data()); }

    std::size_t size = moray_key_size(GetParam(), 0);
    Bytes memory = Bytes(size, 0xcc);
    Bytes bytes = from_hex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
};
INSTANTIATE_TEST_SUITE_P(, Keys, testing::Values(MORAY_TWOFISH, MORAY_SERPENT));

TEST_P(Keys, FitTheFixedMaximum) { EXPECT_LE(size, std::size_t{MORAY_KEY_MAX_SIZE}); }

TEST_P(Keys, CanBeSetFromBytesInTheirOwnStorage) {
    for (const std::size_t offset : {std::size_t{0}, sizeof(moray_key), size - bytes.size()}) {
        std::copy(bytes.begin(), bytes.end(), &memory[offset]);
        ASSERT_EQ(moray_key_init(storage(), size, GetParam(), &memory[offset], bytes.size(), 0),
                  MORAY_OK);
        const Bytes zeros(64 * kBlock);
        EXPECT_EQ(ecb(storage(), zeros), ecb(make_key(GetParam(), bytes).get(), zeros));
    }
}

TEST_P(Keys, WipeToZero) {
    ASSERT_EQ(moray_key_init(storage(), size, GetParam(), bytes.data(), bytes.size(), 0), MORAY_OK);
    moray_key_wipe(storage());
    EXPECT_EQ(memory, Bytes(size));
    EXPECT_EQ(moray_key_kernel(storage()), nullptr);
    EXPECT_FALSE(moray_key_is_constant_time(storage()));
}

TEST_P(Keys, ThatWereNeverSetAreLeftAlone) {
    moray_key_wipe(storage());
    moray_key_wipe(nullptr);
    moray_key_free(nullptr);
    EXPECT_EQ(memory, Bytes(size, 0xcc));
    EXPECT_EQ(moray_key_kernel(nullptr), nullptr);
}

TEST_P(Keys, AreConstantTimeByDefaultUnderEveryCap) {
    for (int cap = 0; cap <= MORAY_ISA_HIGHEST; cap++) {
        EXPECT_TRUE(moray_key_is_constant_time(make_key(GetParam(), bytes, cap_flag(cap)).get()));
    }
}

TEST_P(Keys, ObeyTheirCap) {
    const std::vector<unsigned> caps = {
        MORAY_MAX_ISA_PORTABLE, MORAY_MAX_ISA_SCALAR, MORAY_MAX_ISA_MMX,   MORAY_MAX_ISA_SSE2,
        MORAY_MAX_ISA_SSSE3,    MORAY_MAX_ISA_AVX2,   MORAY_MAX_ISA_AVX512};
    const moray_cpu cpu = moray_this_cpu();
    int level = MORAY_ISA_PORTABLE;
    for (const unsigned cap : caps) {
        const int max_isa = std::min<int>(cpu.max_isa, level++);
        EXPECT_EQ(moray_key_kernel(make_key(GetParam(), bytes, cap).get()),
                  dispatched(GetParam(), 0, cpu.traits, max_isa).name);
    }
}

// The file lists a key's 40 subkeys in comments, two a line, after the word "Subkeys".
TEST(TwofishSchedule, HasTheSubmissionsSubkeys) {
    REQUIRE_VECTORS();
    std::ifstream file(vectors_folder() / "twofish-intermediate-values.txt");
    Bytes bytes;
    std::size_t keys = 0;
    for (std::string word; file >> word;) {
        if (word.starts_with("KEY=")) {
            bytes = from_hex(word.substr(4));
        } else if (word == "Subkeys") {
            const Key key = make_key(MORAY_TWOFISH, bytes);
            const auto *subkeys = reinterpret_cast<const std::uint32_t *>(key.get() + 1);
            file.ignore(100, '\n');
            for (std::size_t i = 0; i < 40; i += 2) {
                std::string line;
                std::getline(file, line);
                std::array<std::uint32_t, 2> pair{};
                std::istringstream(line.substr(1)) >> std::hex >> pair[0] >> pair[1];
                EXPECT_EQ(pair, (std::array{subkeys[i], subkeys[i + 1]})) << "subkey " << i;
            }
            keys++;
        }
    }
    EXPECT_GE(keys, 3U);
}

}  // namespace
