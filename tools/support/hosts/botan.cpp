// Botan's own objects against those of moray_botan_modes.h, and Botan 2's modes over either cipher.
#include <botan/version.h>

#include <algorithm>
#include <memory>

#include "adapters/botan/moray_botan_modes.h"
#include "host.h"

#if BOTAN_VERSION_MAJOR < 3
#include <botan/cbc.h>
#include <botan/cfb.h>
#include <botan/ctr.h>
#include <botan/gcm.h>
#include <botan/stream_mode.h>
#include <botan/xts.h>
#endif

namespace {

std::string cipher_name(const Job &job) {
    return job.cipher == MORAY_TWOFISH ? "Twofish" : "Serpent";
}

std::string mode_name(const Job &job) {
    return cipher_name(job) + (job.mode == Mode::kCbc   ? "/CBC/NoPadding"
                               : job.mode == Mode::kCtr ? "/CTR"
                               : job.mode == Mode::kCfb ? "/CFB"
                               : job.xts()              ? "/XTS"
                                                        : "/GCM");
}

Botan::Cipher_Dir direction(const Job &job) { return static_cast<Botan::Cipher_Dir>(job.decrypt); }

Operation blocks(const std::shared_ptr<Botan::BlockCipher> &cipher, const Job &job) {
    cipher->set_key(job.key.data(), job.key.size());
    return [cipher, decrypt = job.decrypt](Data data) {
        decrypt ? cipher->decrypt_n(data.data(), data.data(), data.size() / kBlock)
                : cipher->encrypt_n(data.data(), data.data(), data.size() / kBlock);
    };
}

// A short message goes whole to finish(). That needs a copy in a vector, so a long one does not.
Operation sealing(const std::shared_ptr<Botan::Cipher_Mode> &mode, const Bytes &nonce) {
    return [=, last = Botan::secure_vector<std::uint8_t>()](Data data) mutable {
        const Data rest = message_of(data).size() <= 512 ? data : tag_of(data);
        mode->start(nonce.data(), nonce.size());
        mode->process(data.data(), data.size() - rest.size());
        last.assign(rest.data(), tag_of(rest).data());
        mode->finish(last);
        std::copy(last.begin(), last.end(), rest.begin());
    };
}

Operation messages(const std::shared_ptr<Botan::Cipher_Mode> &mode, const Job &job) {
    const Bytes keys = job.joined_keys();
    mode->set_key(keys.data(), keys.size());
    if (job.aead()) {
        return sealing(mode, job.nonce);
    }
    mode->start(job.iv.data(), kBlock);
    return [mode, tweak = job.iv, xts = job.xts()](Data data) {
        if (xts) {
            mode->start(tweak.data(), kBlock);
        }
        mode->process(data.data(), data.size());
    };
}

Operation own(const Job &job) {
    return job.mode == Mode::kEcb
               ? blocks(Botan::BlockCipher::create_or_throw(cipher_name(job)), job)
               : messages(Botan::Cipher_Mode::create_or_throw(mode_name(job), direction(job)), job);
}

template <typename... Parallelism>
std::unique_ptr<Botan::BlockCipher> new_cipher(const Job &job, Parallelism... parallelism) {
    if (job.cipher == MORAY_TWOFISH) {
        return std::make_unique<moray::botan::Twofish>(0, parallelism...);
    }
    return std::make_unique<moray::botan::Serpent>(0, parallelism...);
}

Operation with_moray(const Job &job) {
    if (job.mode == Mode::kEcb) {
        return blocks(new_cipher(job), job);
    }
    return messages(moray::botan::create_mode(mode_name(job), direction(job)), job);
}

const Host kBotan("Botan " + Botan::short_version_string(), own, with_moray);

#if BOTAN_VERSION_MAJOR < 3
template <typename Encryption, typename Decryption, typename... Arguments>
std::shared_ptr<Botan::Cipher_Mode> either_way(const Job &job, Arguments... arguments) {
    if (job.decrypt) {
        return std::make_shared<Decryption>(arguments...);
    }
    return std::make_shared<Encryption>(arguments...);
}

// Each of these takes over the cipher.
std::shared_ptr<Botan::Cipher_Mode> botans_mode(const Job &job, Botan::BlockCipher *cipher) {
    using namespace Botan;
    switch (job.mode) {
        case Mode::kCbc:
            return either_way<CBC_Encryption, CBC_Decryption>(job, cipher, new Null_Padding);
        case Mode::kCtr:
            return std::make_shared<Stream_Cipher_Mode>(new CTR_BE(cipher));
        case Mode::kCfb:
            return either_way<CFB_Encryption, CFB_Decryption>(job, cipher, 0);
        case Mode::kXts:
            return either_way<XTS_Encryption, XTS_Decryption>(job, cipher);
        default:
            return std::make_shared<GCM_Encryption>(cipher);
    }
}

template <std::size_t... kParallelism>
Operation in_botans_mode(const Job &job) {
    if (job.mode == Mode::kEcb) {
        return nullptr;
    }
    return messages(botans_mode(job, new_cipher(job, kParallelism...).release()), job);
}

const Host kModes("Botan 2's modes", own, in_botans_mode<>);
const Host kWideModes("Botan 2's modes x16", own, in_botans_mode<16>);
#endif

}  // namespace
