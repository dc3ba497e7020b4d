// The ciphers and modes as their definitions give them, written for reading. Nothing here shares a
// table, a circuit or a line with the library.
#pragma once

#include "tools/support/job.h"

namespace reference {

using Words = std::array<std::uint32_t, 4>;

struct Cipher {
    std::function<Block(const Block &)> encrypt;
    std::function<Block(const Block &)> decrypt;
};

Cipher twofish(const Bytes &key);
Cipher serpent(const Bytes &key);

// One of those two, which works out each block once. They are slow, and each kernel asks the same.
// On an emulated CPU they are too slow even so, and Nettle's block cipher stands in.
const Cipher &remembering(moray_cipher cipher, const Bytes &key);
void forget();  // frees all that

// Carries out the job, and leaves its `iv` as the next call would need it. After a partial block,
// that of CFB or OFB means nothing.
Bytes run(Job &job, Bytes data);

// What run() does for a tagged job. `data` is then whatever decryption gave, even if it throws.
void run_tagged(const Job &job, Data data);

inline Bytes result(Job job, const Bytes &data) { return run(job, data); }

// Takes `mac`, which starts at zero, through a message of whole blocks.
Block cbc_mac(moray_cipher cipher, const Bytes &key, Block mac, Bytes message);

inline std::uint32_t word_at(const std::uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
}

inline Words to_words(const Block &block) {
    return {word_at(block.data()), word_at(&block[4]), word_at(&block[8]), word_at(&block[12])};
}

inline Block to_block(const Words &words) {
    Block block{};
    for (std::size_t i = 0; i < block.size(); i++) {
        block[i] = static_cast<std::uint8_t>(words[i / 4] >> 8 * (i % 4));
    }
    return block;
}

}  // namespace reference
