#include "checks/probes/call.h"

#include <algorithm>
#include <cstring>
#include <random>

Arena arena;

// They come from one pool, as an emulator copies much faster than it generates.
void fill_with_noise(std::span<std::uint8_t> bytes, std::uint64_t seed) {
    constexpr std::size_t kStarts = 4093;
    static const Bytes pool = [] {
        Bytes made(kStarts + Arena::kLongest);
        std::ranges::generate(made, std::mt19937());
        return made;
    }();
    std::memcpy(bytes.data(), &pool.at(seed * 67 % kStarts), bytes.size());
}

void Arena::fill(Secrets secrets) {
    std::memset(&results, 0xa5, sizeof results);
    std::uint64_t seed = 0;
    for (const Data secret :
         {Data(key_bytes[0]), Data(key_bytes[1]), Data(results.chains), Data(in)}) {
        if (secrets == Secrets::kRandom) {
            fill_with_noise(secret, seed++);
        } else {
            std::memset(secret.data(), secrets == Secrets::kOnes ? 0xff : 0, secret.size());
        }
    }
}
