// Crypto++'s modes, over its own cipher objects and over Moray's.
#include <cryptopp/gcm.h>
#include <cryptopp/modes.h>

#include <memory>

#include "adapters/cryptopp/moray_cryptopp_xts.h"
#include "host.h"

namespace {

using Keyed = std::shared_ptr<CryptoPP::SymmetricCipher>;

template <typename Modes>
Keyed either_way(const Job &job) {
    return job.decrypt ? Keyed(new typename Modes::Decryption)
                       : Keyed(new typename Modes::Encryption);
}

Operation gcm(const std::shared_ptr<CryptoPP::AuthenticatedSymmetricCipher> &mode, const Job &job) {
    mode->SetKeyWithIV(job.key.data(), job.key.size(), job.nonce.data(), job.nonce.size());
    return [=](Data data) {
        mode->EncryptAndAuthenticate(data.data(), tag_of(data).data(), kBlock, job.nonce.data(),
                                     static_cast<int>(job.nonce.size()), nullptr, 0, data.data(),
                                     message_of(data).size());
    };
}

Operation unauthenticated(const Keyed &mode, const Job &job) {
    const Bytes keys = job.joined_keys();
    if (job.mode == Mode::kEcb) {
        mode->SetKey(keys.data(), keys.size());
    } else {
        mode->SetKeyWithIV(keys.data(), keys.size(), job.iv.data());
    }
    return [mode, tweak = job.iv, xts = job.xts()](Data data) {
        if (xts) {
            mode->Resynchronize(tweak.data(), kBlock);
        }
        mode->ProcessString(data.data(), data.size());
    };
}

template <typename Cipher, template <typename> class Xts = moray::cryptopp::XTS>
Operation prepare(const Job &job) {
    switch (job.mode) {
        case Mode::kEcb:
            return unauthenticated(either_way<CryptoPP::ECB_Mode<Cipher>>(job), job);
        case Mode::kCbc:
            return unauthenticated(either_way<CryptoPP::CBC_Mode<Cipher>>(job), job);
        case Mode::kCtr:
            return unauthenticated(either_way<CryptoPP::CTR_Mode<Cipher>>(job), job);
        case Mode::kCfb:
            return unauthenticated(either_way<CryptoPP::CFB_Mode<Cipher>>(job), job);
        case Mode::kXts:
            return unauthenticated(either_way<Xts<Cipher>>(job), job);
        default:
            return gcm(std::make_shared<typename CryptoPP::GCM<Cipher>::Encryption>(), job);
    }
}

Operation own(const Job &job) {
    return job.cipher == MORAY_TWOFISH ? prepare<CryptoPP::Twofish, CryptoPP::XTS>(job)
                                       : prepare<CryptoPP::Serpent, CryptoPP::XTS>(job);
}

Operation with_moray(const Job &job) {
    return job.cipher == MORAY_TWOFISH ? prepare<moray::cryptopp::Twofish>(job)
                                       : prepare<moray::cryptopp::Serpent>(job);
}

const Host kCryptopp("Crypto++ " + std::to_string(CRYPTOPP_MAJOR) + "." +
                         std::to_string(CRYPTOPP_MINOR),
                     own, with_moray);

}  // namespace
