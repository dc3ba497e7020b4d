// LibTomCrypt, with Moray's descriptors registered beside its own.
#include <memory>

#include "adapters/libtomcrypt/moray_tomcrypt.h"
#include "host.h"

namespace {

void check(int status) {
    if (status != CRYPT_OK) {
        throw std::runtime_error(std::string("LibTomCrypt: ") + error_to_string(status));
    }
}

int registered(ltc_cipher_descriptor cipher, unsigned char free_id) {
    cipher.ID = free_id;
    return register_cipher(&cipher);
}

Operation in_place(auto *crypt, const auto &state) {
    return [=](Data data) { check(crypt(data.data(), data.data(), data.size(), state.get())); };
}

Operation prepare(int cipher, const Job &job) {
    const std::uint8_t *key = job.key.data();
    const int len = static_cast<int>(job.key.size());
    if (job.mode == Mode::kEcb) {
        const auto state = std::make_shared<symmetric_ECB>();
        check(ecb_start(cipher, key, len, 0, state.get()));
        return in_place(job.decrypt ? ecb_decrypt : ecb_encrypt, state);
    }
    if (job.mode == Mode::kCbc) {
        const auto state = std::make_shared<symmetric_CBC>();
        check(cbc_start(cipher, job.iv.data(), key, len, 0, state.get()));
        return in_place(job.decrypt ? cbc_decrypt : cbc_encrypt, state);
    }
    if (job.mode == Mode::kCfb) {
        const auto state = std::make_shared<symmetric_CFB>();
        check(cfb_start(cipher, job.iv.data(), key, len, 0, state.get()));
        return in_place(job.decrypt ? cfb_decrypt : cfb_encrypt, state);
    }
    if (job.mode == Mode::kCtr) {
        const auto state = std::make_shared<symmetric_CTR>();
        check(ctr_start(cipher, job.iv.data(), key, len, 0, CTR_COUNTER_BIG_ENDIAN, state.get()));
        return in_place(ctr_encrypt, state);
    }
    if (job.mode == Mode::kGcm) {
        const auto state = std::make_shared<gcm_state>();
        check(gcm_init(state.get(), cipher, key, len));
        return [=](Data data) {
            unsigned long tag_len = kBlock;
            check(gcm_reset(state.get()));
            check(gcm_add_iv(state.get(), job.nonce.data(), job.nonce.size()));
            check(gcm_add_aad(state.get(), nullptr, 0));
            check(gcm_process(state.get(), data.data(), message_of(data).size(), data.data(),
                              GCM_ENCRYPT));
            check(gcm_done(state.get(), tag_of(data).data(), &tag_len));
        };
    }
    const auto state = std::make_shared<symmetric_xts>();
    check(xts_start(cipher, key, job.tweak_key.data(), job.key.size(), 0, state.get()));
    return [=](Data data) {
        Block tweak = job.iv;
        check((job.decrypt ? xts_decrypt : xts_encrypt)(data.data(), data.size(), data.data(),
                                                        tweak.data(), state.get()));
    };
}

Operation own(const Job &job) {
#ifdef LTC_SERPENT
    if (job.cipher == MORAY_SERPENT) {
        return prepare(register_cipher(&serpent_desc), job);
    }
#endif
    return job.cipher == MORAY_TWOFISH ? prepare(register_cipher(&twofish_desc), job) : nullptr;
}

Operation with_moray(const Job &job) {
    return prepare(job.cipher == MORAY_TWOFISH ? registered(moray_twofish_desc, 200)
                                               : registered(moray_serpent_desc, 201),
                   job);
}

const Host kLibTomCrypt("LibTomCrypt " SCRYPT, own, with_moray);

}  // namespace
