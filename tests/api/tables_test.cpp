// The large tables change how fast a key is set, and nothing else.
#include <cerrno>
#include <cstring>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/watch.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"  // C++ has no flexible array members
extern "C" {
#include "schedules/twofish_large.h"
}
#pragma GCC diagnostic pop

namespace {

constexpr std::array kKinds = {MORAY_TABLES_256_KIB, MORAY_TABLES_256_MIB};

class Tables : public KernelTest {
protected:
    // Before any code is compiled, whose address would differ.
    static Bytes key_object(const Bytes &bytes, const moray_tables *tables) {
        Bytes object(moray_key_size(MORAY_TWOFISH, subject().flags()), 0xcc);
        const moray_key_request request = {MORAY_TWOFISH, bytes.data(), bytes.size(),
                                           subject().flags(), tables};
        moray_key_set(reinterpret_cast<moray_key *>(object.data()), object.size(),
                      &subject().ladder, &request);
        return object;
    }

    // The 256 KiB, up against a guard page.
    static moray_tables *place_small_tables(Guarded &memory, bool at_end) {
        const auto *bytes =
            reinterpret_cast<const std::uint8_t *>(shared_tables(MORAY_TABLES_256_KIB));
        return reinterpret_cast<moray_tables *>(
            memory.place({bytes, sizeof(moray_tables)}, at_end));
    }
};
ON_KERNELS(Tables, only(lone_kernels(), [](const Subject &one) { return one.takes_tables(); }));

TEST_P(Tables, GiveTheSameKeyObjectAtEveryKeyLength) {
    for (std::size_t len = 1; len <= MORAY_MAX_KEY_BYTES; len++) {
        // S indexes the tables, and at the usual lengths should take each value of each byte.
        for (int repeat = 0; repeat < (len % 8 == 0 ? 1024 : 4); repeat++) {
            const Bytes bytes = repeat == 0 ? Bytes(len) : random_bytes(len);
            const Bytes expected = key_object(bytes, nullptr);
            for (const moray_tables_kind kind : kKinds) {
                ASSERT_TRUE(key_object(bytes, shared_tables(kind)) == expected)
                    << "key of " << len << ", kind " << kind;
            }
        }
    }
}

TEST_P(Tables, OfTheSmallKindAreReallyReadAndOnlyInside) {
    Guarded memory(sizeof(moray_tables));
    for (const std::size_t len : {16, 24, 32}) {
        const Bytes bytes = random_bytes(len);
        moray_tables *tables = place_small_tables(memory, true);
        EXPECT_TRUE(key_object(bytes, tables) == key_object(bytes, nullptr)) << len;
        std::memset(tables->two_layers, 0, sizeof tables->two_layers);
        EXPECT_FALSE(key_object(bytes, tables) == key_object(bytes, nullptr)) << len;
    }
}

TEST_P(Tables, OfTheLargeKindSupplyAFullyKeyed128BitKeysSBoxes) {
    Guarded memory(moray_tables_size(MORAY_TABLES_256_MIB));  // zeros, and never touched
    moray_tables *unfinished = place_small_tables(memory, false);
    unfinished->kind = MORAY_TABLES_256_MIB;
    const Bytes bytes = random_bytes(16);
    EXPECT_EQ(key_object(bytes, unfinished) == key_object(bytes, nullptr),
              option_of(subject().flags()) == MORAY_KEYING_PARTIAL);
}

class TablesOfKind : public testing::TestWithParam<moray_tables_kind>, protected Random {};
INSTANTIATE_TEST_SUITE_P(, TablesOfKind, testing::ValuesIn(kKinds));

TEST_P(TablesOfKind, TakeTheirStatedSizeAndKeysOutliveThem) {
    const Job job = {.key = random_bytes(16)};
    const std::size_t stated = GetParam() == MORAY_TABLES_256_KIB ? 256 << 10 : 256 << 20;
    moray_tables *tables = nullptr;
    {
        const Watch watch;
        ASSERT_EQ(moray_tables_new(&tables, GetParam()), MORAY_OK);
        ASSERT_EQ(watch.requests().size(), 1U);
        EXPECT_NEAR(watch.requests()[0].size, stated, stated / 512.0);
    }
    std::vector<Key> keys;
    for (const unsigned keying : std::span(kKeyings).first(4)) {
        moray_key *key = nullptr;
        ASSERT_EQ(
            moray_key_new_with_tables(&key, MORAY_TWOFISH, job.key.data(), 16, keying, tables),
            MORAY_OK);
        keys.emplace_back(key, moray_key_free);
        if (keying != MORAY_KEYING_COMPILED) {
            keys.push_back(make_key(MORAY_TWOFISH, Bytes(16), keying));
            ASSERT_EQ(moray_key_init_with_tables(keys.back().get(), keys.back()->size,
                                                 MORAY_TWOFISH, job.key.data(), 16, keying, tables),
                      MORAY_OK);
        }
    }
    explicit_bzero(tables, moray_tables_size(GetParam()));
    moray_tables_free(tables);
    const Bytes data = random_bytes(MORAY_MAX_BATCH * kBlock);
    for (const Key &key : keys) {
        EXPECT_FALSE(moray_key_is_constant_time(key.get()));
        EXPECT_EQ(ecb(key.get(), data), reference::result(job, data))
            << moray_key_kernel(key.get());
    }
}

TEST_P(TablesOfKind, ReportAFailedAllocation) {
    moray_tables *tables = nullptr;
    const Watch watch("malloc", ENOMEM);
    EXPECT_EQ(moray_tables_new(&tables, GetParam()), MORAY_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(tables, nullptr);
}

// With spoilt tables, a key that is still right has ignored them.
TEST(PublicCalls, PassTheirTablesOn) {
    Bytes memory(sizeof(moray_tables));
    auto *spoilt = reinterpret_cast<moray_tables *>(memory.data());
    spoilt->kind = MORAY_TABLES_256_KIB;
    const Job job = {.key = Bytes(16, 1)};
    const auto is_right = [&](const moray_key *key) {
        return ecb(key, Bytes(kBlock)) == reference::result(job, Bytes(kBlock));
    };
    moray_key *made = nullptr;
    ASSERT_EQ(moray_key_new_with_tables(&made, MORAY_TWOFISH, job.key.data(), 16, 0, spoilt),
              MORAY_OK);
    const Key key(made, moray_key_free);
    EXPECT_FALSE(is_right(made));
    ASSERT_EQ(moray_key_init(made, made->size, MORAY_TWOFISH, job.key.data(), 16, 0), MORAY_OK);
    EXPECT_TRUE(is_right(made));
    ASSERT_EQ(
        moray_key_init_with_tables(made, made->size, MORAY_TWOFISH, job.key.data(), 16, 0, spoilt),
        MORAY_OK);
    EXPECT_FALSE(is_right(made));
}

}  // namespace
