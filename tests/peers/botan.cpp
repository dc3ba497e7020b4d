#include <botan/block_cipher.h>
#include <botan/cipher_mode.h>
#include <botan/mac.h>
#include <botan/stream_cipher.h>
#include <botan/version.h>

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
            for (std::size_t at = 0; at < data.size(); at += kBlock) {
                job.decrypt ? cipher->decrypt(&data[at]) : cipher->encrypt(&data[at]);
            }
        } else if (job.decrypt) {
            cipher->decrypt_n(data.data(), data.data(), data.size() / kBlock);
        } else {
            cipher->encrypt_n(data.data(), data.data(), data.size() / kBlock);
        }
    };
}

Operation prepare_ctr(const Job &job, const std::string &name) {
    const std::shared_ptr cipher = Botan::StreamCipher::create_or_throw("CTR(" + name + ")");
    cipher->set_key(job.key.data(), job.key.size());
    cipher->set_iv(job.iv.data(), kBlock);
    return [=](Data data) { cipher->cipher1(data.data(), data.size()); };
}

// Empty if this build of Botan has no CBC-MAC.
Operation prepare_mac(const Job &job, const std::string &name) {
    const std::shared_ptr mac = Botan::MessageAuthenticationCode::create("CBC-MAC(" + name + ")");
    if (!mac) {
        return nullptr;
    }
    mac->set_key(job.key.data(), job.key.size());
    return [=](Data data) {
        mac->update(data.data(), message_of(data).size());
        mac->final(tag_of(data).data());
    };
}

// Whole blocks only: finish(), which steals ciphertext, would cost a copy.
Operation prepare_mode(const Job &job, const std::string &name) {
    const std::shared_ptr mode = Botan::Cipher_Mode::create_or_throw(
        name + (job.xts() ? "/XTS" : "/CBC/NoPadding"), job.decrypt ? kDecrypt : kEncrypt);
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

Operation prepare(const Job &job) {
    const std::string name = job.cipher == MORAY_TWOFISH ? "Twofish" : "Serpent";
    if (job.mode == Mode::kEcb || job.mode == Mode::kRekey || job.mode == Mode::kSingleBlocks) {
        return prepare_blocks(job, name);
    }
    if (job.mode == Mode::kCbcMac) {
        return prepare_mac(job, name);
    }
    return job.mode == Mode::kCtr ? prepare_ctr(job, name) : prepare_mode(job, name);
}

}  // namespace

Library peers::botan(moray_isa cap) {
    std::string hidden = cap < MORAY_ISA_AVX512 ? "avx512" : "";
    hidden += cap < MORAY_ISA_AVX2 ? ",avx2" : "";
    hidden += cap < MORAY_ISA_SSSE3 ? ",ssse3" : "";
    hidden += cap < MORAY_ISA_SSE2 ? ",sse2" : "";
    if (!hidden.empty()) {
        setenv("BOTAN_CLEAR_CPUID", hidden.c_str(), 1);
    }
    return {"Botan", Botan::short_version_string(), {prepare}};
}
