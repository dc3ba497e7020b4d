// Moray's ciphers for Crypto++, in C++11. Link with -lmoray -lcryptopp.
// SPDX-License-Identifier: MIT
//
// Use moray::cryptopp::Twofish and Serpent wherever CryptoPP::Twofish and Serpent would go:
//
//     CryptoPP::CTR_Mode<moray::cryptopp::Serpent>::Encryption ctr(key, 32, iv);
//
// For XTS, see moray_cryptopp_xts.h.
#ifndef MORAY_CRYPTOPP_H
#define MORAY_CRYPTOPP_H

#include <cryptopp/misc.h>
#include <cryptopp/serpent.h>
#include <cryptopp/twofish.h>

#include <cstdint>
#include <cstring>
#include <string>

#include "moray.h"

namespace moray {
namespace cryptopp {
namespace detail {

using CryptoPP::byte;
using CryptoPP::word32;
using Transformation = CryptoPP::BlockTransformation;

constexpr std::size_t kBlock = MORAY_BLOCK_SIZE;

// A FixedSizeSecBlock would cost a tenth of a block's time.
struct SecretBlock {
    SecretBlock() = default;
    explicit SecretBlock(const byte *from) { std::memcpy(words, from, kBlock); }
    ~SecretBlock() {
        volatile word32 *wiped = words;
        wiped[0] = 0;
        wiped[1] = 0;
        wiped[2] = 0;
        wiped[3] = 0;
    }
    byte *bytes() { return reinterpret_cast<byte *>(words); }

    word32 words[4];
};

// How far `to` lies after `from`, for pointers that may be into different objects.
inline std::uintptr_t gap(const byte *from, const byte *to) {
    return reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
}

inline bool apart(const byte *a, std::size_t a_len, const byte *b, std::size_t b_len) {
    return gap(a, b) >= a_len && gap(b, a) >= b_len;
}

// A call of AdvancedProcessBlocks, for two or more whole blocks. Crypto++'s modes spell themselves
// with its flags and with buffers that overlap by a block. Each function here does one of them in
// Moray's own mode, or returns false with nothing written if the buffers lie otherwise.
struct Run {
    const moray_key *key;
    const byte *in;
    const byte *addend;  // XORed in: Crypto++'s xorBlocks, which may be null
    byte *out;
    std::size_t len;

    bool encrypt(word32 flags) const {
        switch (flags) {
            case 0:
                return gap(in, out) == kBlock ? cfb_encrypt_or_ofb() : ecb(moray_ecb_encrypt);
            case Transformation::BT_InBlockIsCounter:
                return ctr();
            case Transformation::BT_XorInput:
                return cbc_encrypt();
            case Transformation::BT_XorInput | Transformation::BT_DontIncrementInOutPointers:
                return cbc_mac();
            case Transformation::BT_ReverseDirection:
                return gap(in, addend) == kBlock && unchain(moray_cfb_decrypt, in);
            default:
                return false;
        }
    }

    bool decrypt(word32 flags) const {
        if (flags == Transformation::BT_ReverseDirection) {
            return gap(addend, in) == kBlock && unchain(moray_cbc_decrypt, addend);
        }
        return flags == 0 && ecb(moray_ecb_decrypt);
    }

    // With an addend, this is the second half of XTS.
    bool ecb(decltype(moray_ecb_encrypt) *crypt) const {
        if ((addend && !apart(addend, len, out, len)) || crypt(key, out, in, len) != MORAY_OK) {
            return false;
        }
        if (addend) {
            CryptoPP::xorbuf(out, addend, len);
        }
        return true;
    }

    // The data of a mode that XORs a keystream into it. With no addend, the keystream is wanted.
    const byte *addend_or_zeros() const {
        return addend ? addend : static_cast<byte *>(std::memset(out, 0, len));
    }

    bool cfb_encrypt_or_ofb() const {
        SecretBlock iv(in);
        return moray_cfb_encrypt(key, iv.bytes(), out, addend_or_zeros(), len) == MORAY_OK;
    }

    // Only the counter's last byte moves. CTR_Mode ends a call where that wraps, and carries
    // itself.
    bool ctr() const {
        const std::size_t next = in[kBlock - 1] + len / kBlock;
        if (next > 256 || !apart(in, kBlock, out, len) ||
            (addend && !apart(in, kBlock, addend, len))) {
            return false;
        }
        SecretBlock counter(in);
        if (moray_ctr(key, counter.bytes(), out, addend_or_zeros(), len) != MORAY_OK) {
            return false;
        }
        const_cast<byte *>(in)[kBlock - 1] = static_cast<byte>(next);
        return true;
    }

    bool cbc_encrypt() const {
        if (gap(addend, out) != kBlock) {
            return false;
        }
        SecretBlock iv(addend);
        return moray_cbc_encrypt(key, iv.bytes(), out, in, len) == MORAY_OK;
    }

    // For CMAC and CCM too. `out` is the one block of the chain.
    bool cbc_mac() const {
        if (!addend || in != out || !apart(out, kBlock, addend, len)) {
            return false;
        }
        byte chain[32 * kBlock];
        const std::size_t most = CryptoPP::STDMIN(len, sizeof chain);
        for (std::size_t at = 0; at < len; at += most) {
            moray_cbc_encrypt(key, out, chain, addend + at, CryptoPP::STDMIN(len - at, most));
        }
        CryptoPP::SecureWipeBuffer(chain, most);
        return true;
    }

    // CBC or CFB decryption of the ciphertext that follows the block at `before`.
    bool unchain(decltype(moray_cbc_decrypt) *crypt, const byte *before) const {
        if (out != before + kBlock && !apart(before, kBlock + len, out, len)) {
            return false;
        }
        SecretBlock iv(before);
        return crypt(key, iv.bytes(), out, before + kBlock, len) == MORAY_OK;
    }
};

template <class Info, moray_cipher kCipher, unsigned kFlags, bool kForward>
class Cipher : public CryptoPP::BlockCipherImpl<Info> {
    static_assert(!(kFlags & MORAY_KEYING_COMPILED), "Crypto++ copies keys, and these cannot be");

public:
    std::string AlgorithmProvider() const override { return "Moray"; }
    unsigned int OptimalNumberOfParallelBlocks() const override { return 64; }

    void UncheckedSetKey(const byte *bytes, unsigned int len,
                         const CryptoPP::NameValuePairs & /*params*/) override {
        if (storage_.empty()) {
            storage_.New(moray_key_size(kCipher, kFlags));
        }
        check(moray_key_init(reinterpret_cast<moray_key *>(storage_.data()), storage_.size(),
                             kCipher, bytes, len, kFlags));
    }

    void ProcessAndXorBlock(const byte *in, const byte *addend, byte *out) const override {
        if (!addend && crypt_block(out, in) == MORAY_OK) {
            return;
        }
        SecretBlock block;
        check(crypt_block(block.bytes(), in));
        // A word at a time, as the kernels store them: a wider load would wait for all four.
        const volatile word32 *words = block.words;
        word32 addends[4] = {};
        if (addend) {
            std::memcpy(addends, addend, kBlock);
        }
        const word32 result[4] = {words[0] ^ addends[0], words[1] ^ addends[1],
                                  words[2] ^ addends[2], words[3] ^ addends[3]};
        std::memcpy(out, result, kBlock);
    }

    // What Run does not know, the base class does a block at a time.
    std::size_t AdvancedProcessBlocks(const byte *in, const byte *addend, byte *out,
                                      std::size_t len, word32 flags) const override {
        if (len == kBlock) {
            process_one_block(in, addend, out, flags);
            return 0;
        }
        const std::size_t extra = len % kBlock;
        if (len >= 2 * kBlock && !storage_.empty() &&
            !(extra && flags & Transformation::BT_ReverseDirection)) {
            const Run run = {key(), in, addend, out, len - extra};
            // The buffers' places show whether blocks depend on each other, and XorInput needs an
            // addend.
            const word32 ignored =
                Transformation::BT_AllowParallel | (addend ? 0 : Transformation::BT_XorInput);
            if (kForward ? run.encrypt(flags & ~ignored) : run.decrypt(flags & ~ignored)) {
                return extra;
            }
        }
        return Transformation::AdvancedProcessBlocks(in, addend, out, len, flags);
    }

    // Null until a key is set.
    const moray_key *key() const { return reinterpret_cast<const moray_key *>(storage_.data()); }

    void check(moray_status status) const {
        if (status != MORAY_OK) {
            fail(status);
        }
    }

private:
    // As the base class would, but without its virtual calls.
    void process_one_block(const byte *in, const byte *addend, byte *out, word32 flags) const {
        if (addend && flags & Transformation::BT_XorInput) {
            CryptoPP::xorbuf(out, in, addend, kBlock);
            check(crypt_block(out, out));
        } else {
            Cipher::ProcessAndXorBlock(in, addend, out);
        }
        if (flags & Transformation::BT_InBlockIsCounter) {
            const_cast<byte *>(in)[kBlock - 1]++;
        }
    }

    moray_status crypt_block(byte *out, const byte *in) const {
        return (kForward ? moray_ecb_encrypt : moray_ecb_decrypt)(key(), out, in, kBlock);
    }

    [[noreturn]] void fail(moray_status status) const {
        // Bad flags leave no storage, and so does a key that was never set.
        const bool unset = status == MORAY_ERROR_NULL_POINTER && storage_.empty();
        const char *cause = moray_key_size(kCipher, kFlags) == 0
                                ? "Moray refuses these flags for this cipher"
                                : moray_status_message(unset ? MORAY_ERROR_KEY_NOT_SET : status);
        throw CryptoPP::InvalidArgument(this->AlgorithmName() + ": " + cause);
    }

    CryptoPP::AlignedSecByteBlock storage_;
};

template <class Info, moray_cipher kCipher, unsigned kFlags>
struct Algorithm : Info, CryptoPP::BlockCipherDocumentation {
    using Encryption =
        CryptoPP::BlockCipherFinal<CryptoPP::ENCRYPTION, Cipher<Info, kCipher, kFlags, true>>;
    using Decryption =
        CryptoPP::BlockCipherFinal<CryptoPP::DECRYPTION, Cipher<Info, kCipher, kFlags, false>>;
};

}  // namespace detail

// `kFlags` are those of moray_key_init.
template <unsigned kFlags>
using TwofishWith = detail::Algorithm<CryptoPP::Twofish_Info, MORAY_TWOFISH, kFlags>;
template <unsigned kFlags>
using SerpentWith = detail::Algorithm<CryptoPP::Serpent_Info, MORAY_SERPENT, kFlags>;

// Constant-time, unless the environment has MORAY_VARIABLE_TIME=1. The other two always are.
using Twofish = TwofishWith<0>;
using ConstantTimeTwofish = TwofishWith<MORAY_CONSTANT_TIME>;
using Serpent = SerpentWith<0>;

}  // namespace cryptopp
}  // namespace moray

#endif
