#include <botan/aead.h>
#include <botan/block_cipher.h>
#include <botan/cipher_mode.h>
#include <botan/exceptn.h>
#include <botan/mac.h>
#include <botan/stream_cipher.h>
#include <botan/version.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "peers.h"

namespace {

#if BOTAN_VERSION_MAJOR >= 3
constexpr auto kEncrypt = Botan::Cipher_Dir::Encryption;
constexpr auto kDecrypt = Botan::Cipher_Dir::Decryption;
#else
constexpr auto kEncrypt = Botan::ENCRYPTION;
constexpr auto kDecrypt = Botan::DECRYPTION;
#endif

std::string name_of(moray_cipher cipher) { return cipher == MORAY_TWOFISH ? "Twofish" : "Serpent"; }

Operation prepare_blocks(const Job &job, const std::string &name) {
    const std::shared_ptr cipher = Botan::BlockCipher::create_or_throw(name);
    cipher->set_key(job.key.data(), job.key.size());
    return [=](Data data) {
        if (job.mode == Mode::kRekey) {
            for (std::size_t at = 0; at < data.size(); at += kBlock) {
                cipher->set_key(job.key.data(), job.key.size());
                cipher->encrypt(&data[at]);
            }
        } else if (job.mode == Mode::kSingleBlocks) {
            const std::size_t blocks = job.call_size / kBlock;
            for (std::size_t at = 0; at < data.size(); at += job.call_size) {
                job.decrypt ? cipher->decrypt_n(&data[at], &data[at], blocks)
                            : cipher->encrypt_n(&data[at], &data[at], blocks);
            }
        } else if (job.decrypt) {
            cipher->decrypt_n(data.data(), data.data(), data.size() / kBlock);
        } else {
            cipher->encrypt_n(data.data(), data.data(), data.size() / kBlock);
        }
    };
}

Operation prepare_stream(const Job &job, const std::string &name) {
    const std::shared_ptr cipher = Botan::StreamCipher::create(name);
    if (!cipher) {
        return nullptr;
    }
    cipher->set_key(job.key.data(), job.key.size());
    cipher->set_iv(job.iv.data(), kBlock);
    return [=](Data data) { cipher->cipher1(data.data(), data.size()); };
}

Operation prepare_mac(const Job &job, const std::string &name) {
    const std::shared_ptr mac = Botan::MessageAuthenticationCode::create(name);
    if (!mac) {
        return nullptr;
    }
    mac->set_key(job.key.data(), job.key.size());
    return [=](Data data) {
        Block tag{};
        mac->update(data.data(), message_of(data).size());
        mac->final(tag.data());
        std::copy_n(tag.begin(), job.tag_len, tag_of(data).begin());
    };
}

// XTS takes whole blocks only: finish(), which steals ciphertext, would cost a copy.
Operation prepare_mode(const Job &job, const std::string &name) {
    const std::shared_ptr mode =
        Botan::Cipher_Mode::create(name, job.decrypt ? kDecrypt : kEncrypt);
    if (!mode) {
        return nullptr;
    }
    const Bytes keys = job.joined_keys();
    mode->set_key(keys.data(), keys.size());
    if (!job.xts()) {
        mode->start(job.iv.data(), kBlock);
        return [=](Data data) { mode->process(data.data(), data.size()); };
    }
    return [=](Data data) {
        job.each_unit(data, [&](const Block &tweak, Data unit) {
            mode->start(tweak.data(), kBlock);
            mode->process(unit.data(), unit.size());
        });
    };
}

bool takes_lengths(const Job &job) {
    if (job.mode == Mode::kOcb) {
        return !job.nonce.empty() && job.tag_len >= 8 && job.tag_len % 4 == 0;
    }
    return job.tag_len >= (job.mode == Mode::kGcm ? 12 : 8);
}

// finish() needs a vector, so it gets only what process() cannot take in place.
Operation prepare_aead(const Job &job, const std::string &name) {
    if (!takes_lengths(job)) {
        return nullptr;
    }
    const std::shared_ptr mode = Botan::AEAD_Mode::create(
        name + "(" + std::to_string(job.tag_len) + ")", job.decrypt ? kDecrypt : kEncrypt);
    if (!mode) {
        return nullptr;
    }
    mode->set_key(job.key.data(), job.key.size());
    return [=, last = Botan::secure_vector<std::uint8_t>()](Data data) mutable {
        const std::size_t len = message_of(data).size();
        const Data rest = data.subspan(len - len % mode->update_granularity());
        if (job.mode == Mode::kEax) {  // where Botan 2 takes the last message to be still open
            mode->reset();
        }
        mode->set_associated_data(job.aad.data(), job.aad.size());
        mode->start(job.nonce.data(), job.nonce.size());
        mode->process(data.data(), data.size() - rest.size());
        last.assign(rest.data(), tag_of(rest).data() + (job.decrypt ? job.tag_len : 0));
        try {
            mode->finish(last);
        } catch (const Botan::Invalid_Authentication_Tag &) {
            throw WrongTag();
        }
        std::ranges::copy(last, rest.begin());
    };
}

Operation prepare(const Job &job) {
    const std::string name = name_of(job.cipher);
    switch (job.mode) {
        case Mode::kEcb:
        case Mode::kRekey:
        case Mode::kSingleBlocks:
            return prepare_blocks(job, name);
        case Mode::kCbc:
            return prepare_mode(job, name + "/CBC/NoPadding");
        case Mode::kCfb:
            return prepare_mode(job, name + "/CFB");
        case Mode::kCfb8:
            return prepare_mode(job, name + "/CFB(8)");
        case Mode::kXts:
        case Mode::kXtsSectors:
            return prepare_mode(job, name + "/XTS");
        case Mode::kCtr:
            return prepare_stream(job, "CTR(" + name + ")");
        case Mode::kOfb:
            return prepare_stream(job, "OFB(" + name + ")");
        case Mode::kCbcMac:
            return prepare_mac(job, "CBC-MAC(" + name + ")");
        case Mode::kCmac:
            return prepare_mac(job, "CMAC(" + name + ")");
        case Mode::kEax:
            return prepare_aead(job, name + "/EAX");
        case Mode::kGcm:
            return prepare_aead(job, name + "/GCM");
        case Mode::kOcb:
            return prepare_aead(job, name + "/OCB");
        default:
            return nullptr;
    }
}

}  // namespace

Library peers::botan(moray_isa cap) {
    std::string hidden = cap < MORAY_ISA_AVX512 ? "avx512" : "";
    hidden += cap < MORAY_ISA_AVX2 ? ",avx2" : "";
    hidden += cap < MORAY_ISA_SSSE3 ? ",ssse3" : "";
    hidden += cap < MORAY_ISA_SSE2 ? ",sse2,simd" : "";
    if (!hidden.empty()) {
        setenv("BOTAN_CLEAR_CPUID", hidden.c_str(), 1);
    }
    // Botan 2 ignores that variable, and so does a build without os_utils.
    Library library = {"Botan", Botan::short_version_string(), {prepare}};
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        const std::string code = Botan::BlockCipher::create_or_throw(name_of(cipher))->provider();
        if (hidden.find(code) != std::string::npos) {
            library.uncapped.push_back(cipher);
        }
    }
    return library;
}
