// XTS for the ciphers of moray_cryptopp.h. SPDX-License-Identifier: MIT
//
// CryptoPP::XTS takes them too, but hands them four blocks at a time, and branches on its secret
// masks. This is that class without either:
//
//     moray::cryptopp::XTS<moray::cryptopp::Serpent>::Encryption xts(keys, 64, tweak);
#ifndef MORAY_CRYPTOPP_XTS_H
#define MORAY_CRYPTOPP_XTS_H

#include <cryptopp/xts.h>

#include "moray_cryptopp.h"

namespace moray {
namespace cryptopp {
namespace detail {

class Mask {
public:
    explicit Mask(const byte *from)
        : low_(CryptoPP::GetWord<Word>(false, CryptoPP::LITTLE_ENDIAN_ORDER, from)),
          high_(CryptoPP::GetWord<Word>(false, CryptoPP::LITTLE_ENDIAN_ORDER, from + 8)) {}

    void store(byte *to) const {
        CryptoPP::PutWord(false, CryptoPP::LITTLE_ENDIAN_ORDER, to, low_);
        CryptoPP::PutWord(false, CryptoPP::LITTLE_ENDIAN_ORDER, to + 8, high_);
    }

    // Doubles it `count` times in GF(2^128), up to 56 at a step.
    void advance(std::size_t count) {
        while (count > 0) {
            const std::size_t bits = CryptoPP::STDMIN<std::size_t>(count, 56);
            const Word carry = high_ >> (64 - bits);
            high_ = high_ << bits | low_ >> (64 - bits);
            low_ = low_ << bits ^ carry ^ carry << 1 ^ carry << 2 ^ carry << 7;
            count -= bits;
        }
    }

private:
    using Word = CryptoPP::word64;
    Word low_, high_;
};

// `Keyed` is Algorithm's Encryption or Decryption.
template <class Algorithm, class Keyed>
class Xts : public CryptoPP::XTS_Final<Algorithm> {
    using Base = CryptoPP::XTS_Final<Algorithm>;

public:
    using Base::Resynchronize;

    // The base class passes the default length, -1, to memcpy.
    void Resynchronize(const byte *tweak, int len = -1) override {
        Base::Resynchronize(tweak, len < 0 ? MORAY_BLOCK_SIZE : len);
    }

    void ProcessData(byte *out, const byte *in, std::size_t len) override {
        if (len % kBlock != 0) {
            throw CryptoPP::InvalidArgument(this->AlgorithmName() +
                                            ": a partial block must go to ProcessLastBlock");
        }
        std::size_t done = 0;
        while (len - done >= kLong) {
            const std::size_t count =
                CryptoPP::STDMIN<std::size_t>(len - done, MORAY_XTS_MAX_UNIT_SIZE);
            crypt_whole(out + done, in + done, count);
            done += count;
        }
        for (; done < len; done += kPiece) {
            crypt_piece(out + done, in + done, len - done < kPiece ? len - done : kPiece);
        }
    }

    std::size_t ProcessLastBlock(byte *out, std::size_t room, const byte *in,
                                 std::size_t len) override {
        if (len < kBlock) {
            return Base::ProcessLastBlock(out, room, in, len);  // which refuses it
        }
        const std::size_t stolen = len % kBlock == 0 ? 0 : kBlock + len % kBlock;
        ProcessData(out, in, len - stolen);
        if (stolen > 0) {
            crypt_whole(out + len - stolen, in + len - stolen, stolen);
        }
        return len;
    }

private:
    // Below kLong, going back to a tweak costs more than masking the blocks here.
    enum : std::size_t { kPiece = 1024, kLong = 4096 };

    const moray_key *key() const { return static_cast<const Keyed *>(this->m_cipher)->key(); }

    void crypt_piece(byte *out, const byte *in, std::size_t len) {
        const auto crypt = this->IsForwardTransformation() ? moray_ecb_encrypt : moray_ecb_decrypt;
        this->m_tweaker.check(crypt(key(), nullptr, nullptr, 0));
        CryptoPP::word64 masks[kPiece / 8];
        Mask mask(this->m_xregister);
        for (std::size_t at = 0; at < len; at += kBlock, mask.advance(1)) {
            mask.store(reinterpret_cast<byte *>(masks) + at);
        }
        mask.store(this->m_xregister);
        CryptoPP::xorbuf(out, in, reinterpret_cast<byte *>(masks), len);
        crypt(key(), out, out, len);
        CryptoPP::xorbuf(out, reinterpret_cast<byte *>(masks), len);
        CryptoPP::SecureWipeBuffer(masks, len / 8);
    }

    // The base class keeps the next block's mask, and Moray starts from the tweak that gives it.
    void crypt_whole(byte *out, const byte *in, std::size_t len) {
        const auto crypt = this->IsForwardTransformation() ? moray_xts_encrypt : moray_xts_decrypt;
        const moray_key *tweak_key = this->m_tweaker.key();
        SecretBlock tweak;
        moray_status status =
            moray_ecb_decrypt(tweak_key, tweak.bytes(), this->m_xregister, kBlock);
        if (status == MORAY_OK) {
            status = crypt(key(), tweak_key, tweak.bytes(), out, in, len);
        }
        this->m_tweaker.check(status);
        Mask mask(this->m_xregister);
        mask.advance(len / kBlock);
        mask.store(this->m_xregister);
    }
};

}  // namespace detail

template <class Algorithm>
struct XTS : CryptoPP::CipherModeDocumentation {
    template <class Keyed>
    using Mode =
        CryptoPP::CipherModeFinalTemplate_CipherHolder<Keyed, detail::Xts<Algorithm, Keyed>>;

    using Encryption = Mode<typename Algorithm::Encryption>;
    using Decryption = Mode<typename Algorithm::Decryption>;
};

}  // namespace cryptopp
}  // namespace moray

#endif
