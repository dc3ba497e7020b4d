// One call of one function, described so that a check can make it again and again.
#pragma once

#include <bit>
#include <functional>
#include <type_traits>

#include "checks/probes/registers.h"
#include "tools/support/subject.h"

// Between them, these take every branch on a bit, a zero or a carry both ways.
enum class Secrets { kRandom, kOnes, kZeros };
inline constexpr std::array kOtherSecrets = {Secrets::kOnes, Secrets::kZeros};

// All that calls read and write, always at the same addresses.
struct alignas(64) Arena {
    static constexpr std::size_t kLongest = kBlock * 4 * MORAY_MAX_BATCH;
    using Object = std::array<std::uint8_t, MORAY_KEY_MAX_SIZE>;

    struct Results {
        Object object;  // a key or a schedule
        std::array<std::uint8_t, MORAY_CODE_SIZE> code;
        std::array<std::uint8_t, kLongest> out;
        std::array<std::uint8_t, 2 * kBlock> chains;  // secret on the way in
        Block nonce;                                  // public

        bool operator==(const Results &) const = default;
    };

    std::array<Object, 2> keys;
    std::array<std::array<std::uint8_t, MORAY_MAX_KEY_BYTES>, 2> key_bytes;
    std::array<std::uint8_t, kLongest> in;
    Results results;
    moray_key *allocated;

    moray_key *key(int which) { return reinterpret_cast<moray_key *>(keys.at(which).data()); }

    // Sets everything but `keys`.
    void fill(Secrets secrets);
};

extern Arena arena;

struct Call {
    template <typename Result, typename... Parameters>
    Call(std::string title, Result (*function)(Parameters...),
         std::type_identity_t<Parameters>... values)
        : name(std::move(title)),
          entry(reinterpret_cast<Word>(function)),
          returns_status(std::is_same_v<Result, moray_status>) {
        (add(values), ...);
    }

    struct Argument {
        Word value;
        Word undefined;  // the bits that a narrow type leaves to chance
    };

    std::string name;
    Word entry;
    std::vector<Argument> arguments;
    bool returns_status;
    moray_status status = MORAY_OK;
    bool constant_time = false;  // as the library claims

    // The same function assembled for Win64, which checks then call in place of `entry`.
    Word win64_entry = 0;

    // Around each call, once the arena is filled. They allocate nothing that they keep, since
    // malloc's addresses must repeat.
    std::function<void()> prepare = [] {};
    std::function<void()> finish = [] {};

    [[nodiscard]] const Convention &convention() const { return win64_entry ? kWin64 : kNative; }
    [[nodiscard]] Word checked_entry() const { return win64_entry ? win64_entry : entry; }

    template <typename Function>
    [[nodiscard]] Call under_win64(Function twin) const {
        Call call = *this;
        call.name += " under Win64";
        call.win64_entry = std::bit_cast<Word>(twin);
        return call;
    }

private:
    template <typename Value>
    void add(Value value) {
        if constexpr (std::is_pointer_v<Value>) {
            arguments.push_back({reinterpret_cast<Word>(value), 0});
        } else {
            const auto bits = static_cast<std::uint64_t>(value);
            const bool narrow = sizeof value < sizeof(Word);
            arguments.push_back({static_cast<Word>(bits), narrow ? ~Word{UINT32_MAX} : 0});
            if (sizeof value > sizeof(Word)) {
                arguments.push_back({static_cast<Word>(bits >> 32), 0});
            }
        }
    }
};

using Calls = std::vector<Call>;

inline Calls claiming_constant_time(Calls calls, bool claimed = true) {
    for (Call &call : calls) {
        call.constant_time = claimed;
    }
    return calls;
}

// Bytes that look random, and are the same for the same seed.
void fill_with_noise(std::span<std::uint8_t> bytes, std::uint64_t seed);
