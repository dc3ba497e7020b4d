// Many messages at once give what a call for each would.
#include <deque>

#include "support/dead_stack.h"
#include "support/fixtures.h"
#include "support/guarded.h"
#include "support/reversed.h"
#include "support/spy.h"

namespace {

constexpr std::size_t kTile = MORAY_TILE_WIDTH;

struct Message {
    const moray_key *key;
    Bytes in;
    Block chain;  // the IV, or the room for a tag
    std::size_t tag_len;
    bool in_place;
    Bytes out = in_place ? in : Bytes(in.size());

    moray_cbc_message for_cbc() {
        return {key, chain.data(), out.data(), (in_place ? out : in).data(), in.size()};
    }
    moray_cmac_message for_cmac() { return {key, chain.data(), tag_len, in.data(), in.size()}; }
    bool operator==(const Message &) const = default;
};

using Messages = std::vector<Message>;
using Keys = std::vector<const moray_key *>;
using Lengths = std::function<std::size_t()>;

struct Cbc {
    static constexpr std::size_t kUnit = kBlock;
    static constexpr auto kListed = &Message::for_cbc;
    static constexpr auto kMany = moray_cbc_encrypt_many;
    static moray_status one(const moray_cbc_message &it) {
        return moray_cbc_encrypt(it.key, it.iv, it.out, it.in, it.len);
    }
};

struct Cmac {
    static constexpr std::size_t kUnit = 1;
    static constexpr auto kListed = &Message::for_cmac;
    static constexpr auto kMany = moray_cmac_many;
    static moray_status one(const moray_cmac_message &it) {
        return moray_cmac(it.key, it.tag, it.tag_len, it.in, it.len);
    }
};

template <typename Kind>
auto list_of(Messages &messages) {
    std::vector<decltype((messages[0].*Kind::kListed)())> list;
    std::ranges::transform(messages, std::back_inserter(list), Kind::kListed);
    return list;
}

template <typename Kind>
Messages one_by_one(Messages messages) {
    for (const auto &message : list_of<Kind>(messages)) {
        EXPECT_EQ(Kind::one(message), MORAY_OK);
    }
    return messages;
}

class Lists : protected Random {
protected:
    const moray_key *keep(Key key) { return owned_.emplace_back(std::move(key)).get(); }

    // A message for each key, of about the length given.
    template <typename Kind>
    Messages messages_for(const Keys &keys, const Lengths &length) {
        Messages messages;
        for (const moray_key *key : keys) {
            messages.push_back({key, random_bytes(length() / Kind::kUnit * Kind::kUnit),
                                random_block(), 1 + below(kBlock), below(2) == 0});
        }
        return messages;
    }

    template <typename Kind>
    void expect_right_in(const Keys &keys, const Lengths &length) {
        Messages messages = messages_for<Kind>(keys, length);
        const Messages expected = one_by_one<Kind>(messages);
        ASSERT_EQ(Kind::kMany(list_of<Kind>(messages).data(), keys.size()), MORAY_OK);
        const std::size_t right = std::ranges::mismatch(messages, expected).in1 - messages.begin();
        EXPECT_EQ(right, keys.size()) << (Kind::kUnit == 1 ? "CMAC" : "CBC");
    }

    void expect_right(const Keys &keys, const Lengths &length) {
        expect_right_in<Cbc>(keys, length);
        expect_right_in<Cmac>(keys, length);
    }

    // One in eight is empty, and a few outlast all the others.
    Lengths ragged() {
        return [this] { return below(8) == 0 ? 0 : below(below(20) == 0 ? 400 : 80); };
    }

    // Ragged, but such that a kernel's fused mode takes every slot to its end.
    Lengths in_tiles() {
        return [this] { return below(4) * kTile; };
    }

private:
    std::vector<Key> owned_;
};

class Many : public testing::TestWithParam<Subject>, protected Lists {
protected:
    void SetUp() override {
        if (!GetParam().runs_here()) {
            GTEST_SKIP() << "this CPU cannot run " << GetParam().name;
        }
    }

    const moray_key *new_key() { return keep(make_key(GetParam(), random_bytes(1 + below(32)))); }
    Keys one_key(std::size_t count) {
        Keys keys(count, new_key());
        return keys;
    }
    Keys a_key_each(std::size_t count) {
        Keys keys(count);
        std::ranges::generate(keys, [this] { return new_key(); });
        return keys;
    }

    // Each message has pages of its own, and touches their guard at one end.
    template <typename Kind>
    void expect_right_between_guards(const Keys &keys, const Lengths &length, bool at_end) {
        Messages messages = messages_for<Kind>(keys, length);
        const Messages expected = one_by_one<Kind>(messages);
        auto list = list_of<Kind>(messages);
        std::deque<Guarded> pages;
        const auto guard = [&](const std::uint8_t *bytes, std::size_t len) {
            return pages.emplace_back(len).place({bytes, len}, at_end);
        };
        for (auto &message : list) {
            message.in = guard(message.in, message.len);
            pages.back().forbid_writes();
            if constexpr (std::is_same_v<Kind, Cbc>) {
                message.out = guard(message.out, message.len);
            } else {
                message.tag = guard(message.tag, message.tag_len);
            }
        }
        ASSERT_EQ(Kind::kMany(list.data(), list.size()), MORAY_OK);
        for (std::size_t n = 0; n < list.size(); n++) {
            if constexpr (std::is_same_v<Kind, Cbc>) {
                std::copy_n(list[n].out, list[n].len, messages[n].out.begin());
            } else {
                std::copy_n(list[n].tag, list[n].tag_len, messages[n].chain.begin());
            }
        }
        EXPECT_TRUE(messages == expected);
    }

    template <typename Kind>
    std::size_t stack_used(const Keys &keys) {
        Messages messages = messages_for<Kind>(keys, [this] { return 2 * kTile + below(kTile); });
        const auto list = list_of<Kind>(messages);
        return ::stack_used([&, many = Kind::kMany] { many(list.data(), list.size()); });
    }
};

// A wide Twofish kernel on its own pads each block of the expected results, and adds no path here.
bool worth_running(const Subject &subject) {
    return testing_in_full() || subject.cipher() == MORAY_SERPENT || subject.narrowest().batch == 1;
}
ON_KERNELS(Many, only(all_subjects(), worth_running));
ON_KERNELS_AS(Reversed, Many, reversed({default_subject(MORAY_SERPENT)}));

TEST_P(Many, AnyNumberUnderOneKey) {
    const Keys keys = one_key(2 * MORAY_MAX_BATCH + 1);
    for (std::size_t count = 1; count <= keys.size();
         count += by_effort<std::size_t>(31, 1 + count / 4, 1)) {
        expect_right({keys.data(), keys.data() + count}, [] { return 2 * kTile + kBlock; });
    }
    expect_right(keys, ragged());
    expect_right(keys, in_tiles());
}

TEST_P(Many, AnyNumberUnderAKeyEach) {
    const Keys keys = a_key_each(2 * MORAY_MAX_KEYS_AT_ONCE + 1);
    const bool each = GetParam().cipher() == MORAY_SERPENT;
    for (std::size_t count = 1; count <= keys.size(); count += each ? by_effort(5, 1, 1) : 16) {
        expect_right({keys.data(), keys.data() + count}, [] { return 3 * kBlock; });
    }
    expect_right(keys, ragged());
}

TEST_P(Many, StayBetweenGuardPages) {
    for (const Keys &keys : {one_key(20), a_key_each(20)}) {
        for (const bool at_end : {false, true}) {
            expect_right_between_guards<Cbc>(keys, ragged(), at_end);
            expect_right_between_guards<Cbc>(keys, in_tiles(), at_end);
            expect_right_between_guards<Cmac>(keys, ragged(), at_end);
        }
    }
}

TEST_P(Many, UseLittleStack) {
    for (const Keys &keys : {one_key(MORAY_MAX_BATCH + 5), a_key_each(20)}) {
        EXPECT_LT(stack_used<Cbc>(keys), 8192U);
        EXPECT_LT(stack_used<Cmac>(keys), 8192U);
    }
}

class ManyLists : public testing::Test, protected Lists {
protected:
    // Every kind of key, twice.
    Keys assorted_keys() {
        Keys keys;
        for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT, MORAY_SERPENT_REVERSED}) {
            for (const unsigned keying : keyings_of(cipher)) {
                for (int twice = 0; twice < 2 * (MORAY_ISA_HIGHEST + 1); twice++) {
                    keys.push_back(
                        keep(make_key(cipher, random_bytes(32), keying | cap_flag(twice / 2))));
                }
            }
        }
        return keys;
    }

    Keys default_keys(moray_cipher cipher, std::size_t count) {
        Keys keys(count);
        std::ranges::generate(keys, [&] { return keep(make_key(cipher, random_bytes(32))); });
        return keys;
    }

    // What each call of a kernel for one key is given. The spy leaves the others alone.
    std::vector<std::size_t> blocks_under_one_key(moray_cipher cipher, const Keys &keys,
                                                  const Lengths &length) {
        Messages messages = messages_for<Cbc>(keys, length);
        const Spy spy(default_subject(cipher));
        Spy::calls.clear();
        EXPECT_EQ(moray_cbc_encrypt_many(list_of<Cbc>(messages).data(), keys.size()), MORAY_OK);
        std::vector<std::size_t> blocks;
        blocks.reserve(Spy::calls.size());
        for (const auto &call : Spy::calls) {
            blocks.push_back(call.blocks);
        }
        return blocks;
    }

    // Spoils each message in turn, and expects the error of a call for that one.
    template <typename Kind, typename Spoil>
    void expect_refusal(moray_status status, Spoil spoil) {
        const Keys keys = default_keys(MORAY_SERPENT, 20);
        Messages messages = messages_for<Kind>(keys, [] { return 2 * kBlock; });
        const Messages before = messages;
        for (std::size_t n = 0; n < keys.size(); n++) {
            auto list = list_of<Kind>(messages);
            spoil(list[n]);
            EXPECT_EQ(Kind::one(list[n]), status);
            EXPECT_EQ(Kind::kMany(list.data(), list.size()), status) << "message " << n;
            EXPECT_TRUE(messages == before) << "message " << n;
        }
    }

    template <typename Kind>
    void expect_common_refusals() {
        const Key wiped = make_key(MORAY_SERPENT, Bytes(16));
        moray_key_wipe(wiped.get());
        expect_refusal<Kind>(MORAY_ERROR_KEY_NOT_SET, [&](auto &it) { it.key = wiped.get(); });
        expect_refusal<Kind>(MORAY_ERROR_NULL_POINTER, [](auto &it) { it.key = nullptr; });
        expect_refusal<Kind>(MORAY_ERROR_NULL_POINTER, [](auto &it) { it.in = nullptr; });
        EXPECT_EQ(Kind::kMany(nullptr, 1), MORAY_ERROR_NULL_POINTER);
        EXPECT_EQ(Kind::kMany(nullptr, 0), MORAY_OK);
    }
};

TEST_F(ManyLists, MayMixCiphersKeyingsAndCaps) {
    const Keys assorted = assorted_keys();
    const Keys serpent = default_keys(MORAY_SERPENT, 8);
    expect_right(assorted, ragged());
    for (int list = 0; list < by_effort(2, 30, 1000); list++) {
        Keys keys;
        while (keys.size() < 200) {
            const Keys &from = below(4) == 0 ? assorted : serpent;
            keys.insert(keys.end(), 1 + below(below(6) == 0 ? 40 : 3), from[below(from.size())]);
        }
        expect_right(keys, ragged());
    }
}

TEST_F(ManyLists, MayBeLongerThanASlotCanCount) {
    const Keys two = default_keys(MORAY_SERPENT, 2);
    for (const std::size_t key_count : {1, 2}) {
        Keys keys(UINT16_MAX + 100);
        std::size_t n = 0;
        std::ranges::generate(keys, [&] { return two[n++ % key_count]; });
        expect_right_in<Cbc>(keys, [] { return kBlock; });
    }
}

TEST_F(ManyLists, MayShareTheirInput) {
    Messages messages = messages_for<Cmac>(default_keys(MORAY_SERPENT, 20), [] { return 100; });
    for (Message &message : messages) {
        message.in = messages[0].in;
    }
    const Messages expected = one_by_one<Cmac>(messages);
    auto list = list_of<Cmac>(messages);
    for (moray_cmac_message &message : list) {
        message.in = list[0].in;
    }
    ASSERT_EQ(moray_cmac_many(list.data(), list.size()), MORAY_OK);
    EXPECT_TRUE(messages == expected);
}

TEST_F(ManyLists, RefillASlotWhenItsMessageEnds) {
    // All slots but one hold 4 blocks, and four messages of a block pass through that one.
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        const Keys keys(MORAY_MAX_BATCH + 3, default_keys(cipher, 1)[0]);
        std::size_t n = 0;
        const auto length = [&] { return ++n < MORAY_MAX_BATCH ? 4 * kBlock : kBlock; };
        if (default_subject(cipher).widest().batch > 1) {
            EXPECT_EQ(blocks_under_one_key(cipher, keys, length),
                      std::vector<std::size_t>(4, MORAY_MAX_BATCH));
        }
    }
}

TEST_F(ManyLists, TakeWholeTilesToTheFusedMode) {
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        const Keys keys(MORAY_MAX_BATCH, default_keys(cipher, 1)[0]);
        const std::size_t steps_by_ecb = default_subject(cipher).widest().cbc_tiles ? 1 : 9;
        if (default_subject(cipher).widest().batch > 1) {
            EXPECT_EQ(blocks_under_one_key(cipher, keys, [] { return 2 * kTile + kBlock; }),
                      std::vector<std::size_t>(steps_by_ecb, MORAY_MAX_BATCH));
        }
    }
}

TEST_F(ManyLists, LeaveOnlyTheLastMessageToTheSerialKernel) {
    if (default_subject(MORAY_SERPENT).widest().isa < MORAY_ISA_SSE2) {
        GTEST_SKIP() << "a key in each slot needs SSE2";
    }
    for (const std::size_t count : {3, 4, 8}) {
        std::size_t n = 0;
        const auto length = [&] { return n++ == 1 ? 9 * kBlock : 5 * kBlock; };
        const Keys keys = default_keys(MORAY_SERPENT, count);
        EXPECT_EQ(blocks_under_one_key(MORAY_SERPENT, keys, length).size(), 1U) << count;
    }
}

TEST_F(ManyLists, AreRefusedWholeForOneBadCbcMessage) {
    expect_common_refusals<Cbc>();
    expect_refusal<Cbc>(MORAY_ERROR_NULL_POINTER, [](auto &it) { it.iv = nullptr; });
    expect_refusal<Cbc>(MORAY_ERROR_NULL_POINTER, [](auto &it) { it.out = nullptr; });
    expect_refusal<Cbc>(MORAY_ERROR_PARTIAL_BLOCK, [](auto &it) { it.len--; });
    expect_refusal<Cbc>(MORAY_ERROR_OVERLAP, [](auto &it) { it.in = it.out + 1; });
    expect_refusal<Cbc>(MORAY_ERROR_IV_OVERLAP, [](auto &it) { it.iv = it.out + 1; });
}

TEST_F(ManyLists, AreRefusedWholeForOneBadCmacMessage) {
    expect_common_refusals<Cmac>();
    expect_refusal<Cmac>(MORAY_ERROR_NULL_POINTER, [](auto &it) { it.tag = nullptr; });
    expect_refusal<Cmac>(MORAY_ERROR_TAG_LENGTH, [](auto &it) { it.tag_len = 0; });
    expect_refusal<Cmac>(MORAY_ERROR_TAG_LENGTH, [](auto &it) { it.tag_len = kBlock + 1; });
}

}  // namespace
