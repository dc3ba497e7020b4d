#include <gcrypt.h>

#include <memory>
#include <stdexcept>

#include "peers.h"

namespace {

void check(gcry_error_t error) {
    if (error != 0) {
        throw std::runtime_error(std::string("libgcrypt: ") + gcry_strerror(error));
    }
}

int algorithm(const Job &job) {
    if (job.cipher == MORAY_TWOFISH) {
        return job.key.size() == 16 ? GCRY_CIPHER_TWOFISH128 : GCRY_CIPHER_TWOFISH;
    }
    if (job.key.size() == 16) {
        return GCRY_CIPHER_SERPENT128;
    }
    return job.key.size() == 24 ? GCRY_CIPHER_SERPENT192 : GCRY_CIPHER_SERPENT256;
}

int mode(const Job &job) {
    if (job.xts()) {
        return GCRY_CIPHER_MODE_XTS;
    }
    if (job.mode == Mode::kCbc || job.mode == Mode::kCbcMac) {
        return GCRY_CIPHER_MODE_CBC;
    }
    return job.mode == Mode::kCtr ? GCRY_CIPHER_MODE_CTR : GCRY_CIPHER_MODE_ECB;
}

Operation prepare(const Job &job) {
    gcry_cipher_hd_t opened = nullptr;
    check(gcry_cipher_open(&opened, algorithm(job), mode(job),
                           job.mode == Mode::kCbcMac ? GCRY_CIPHER_CBC_MAC : 0));
    const std::shared_ptr<gcry_cipher_handle> handle(opened, gcry_cipher_close);
    const Bytes keys = job.joined_keys();
    check(gcry_cipher_setkey(opened, keys.data(), keys.size()));

    const auto crypt = [handle, function = job.decrypt ? gcry_cipher_decrypt
                                                       : gcry_cipher_encrypt](Data data) {
        check(function(handle.get(), data.data(), data.size(), nullptr, 0));
    };
    if (job.xts()) {
        return [=](Data data) {
            job.each_unit(data, [&](const Block &tweak, Data unit) {
                check(gcry_cipher_setiv(handle.get(), tweak.data(), tweak.size()));
                crypt(unit);
            });
        };
    }
    if (job.mode == Mode::kRekey) {
        return [=](Data data) {
            for (std::size_t at = 0; at < data.size(); at += kBlock) {
                check(gcry_cipher_setkey(handle.get(), keys.data(), keys.size()));
                crypt(data.subspan(at, kBlock));
            }
        };
    }
    if (job.mode == Mode::kSingleBlocks) {
        return [=](Data data) {
            for (std::size_t at = 0; at < data.size(); at += kBlock) {
                crypt(data.subspan(at, kBlock));
            }
        };
    }
    if (job.mode == Mode::kCbcMac) {
        return [=](Data data) {
            check(gcry_cipher_reset(handle.get()));
            check(gcry_cipher_encrypt(handle.get(), tag_of(data).data(), kBlock, data.data(),
                                      message_of(data).size()));
        };
    }
    if (job.mode != Mode::kEcb) {
        check((job.mode == Mode::kCtr ? gcry_cipher_setctr : gcry_cipher_setiv)(
            opened, job.iv.data(), kBlock));
    }
    return crypt;
}

// In ECB and XTS, 1.12 reaches its AVX2 Serpent only through calls of exactly 16 blocks. ECB can be
// cut to that size. XTS cannot, as each call is a whole unit.
Operation prepare_in_pieces(const Job &job) {
    constexpr std::size_t kPiece = 16 * kBlock;
    if (job.mode != Mode::kEcb) {
        return prepare(job);
    }
    return [crypt = prepare(job)](Data data) {
        for (; data.size() > kPiece; data = data.subspan(kPiece)) {
            crypt(data.first(kPiece));
        }
        crypt(data);
    };
}

}  // namespace

Library peers::gcrypt(moray_isa cap) {
    // A release that does not know a name has no code for it, so the error does not matter.
    if (cap < MORAY_ISA_AVX512) {
        gcry_control(GCRYCTL_DISABLE_HWF, "intel-avx512", nullptr);
    }
    if (cap < MORAY_ISA_AVX2) {
        gcry_control(GCRYCTL_DISABLE_HWF, "intel-avx2", nullptr);
    }
    const char *version = gcry_check_version(nullptr);
    gcry_control(GCRYCTL_INITIALIZATION_FINISHED, 0);
    return {"libgcrypt", version, {prepare, prepare_in_pieces}};
}
