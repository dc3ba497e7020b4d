// An EVP_CIPHER_CTX, with the provider loaded from $OPENSSL_MODULES.
#pragma once

#include <gtest/gtest.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/proverr.h>
#include <openssl/provider.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <random>

#include "tools/support/job.h"

inline Bytes some_bytes(std::size_t len) {
    static std::mt19937 random;
    Bytes bytes(len);
    std::generate(bytes.begin(), bytes.end(), [] { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

// The reason of the one error in the queue, which is then empty. 0 if there is none.
inline int take_reason() {
    const unsigned long error = ERR_get_error();
    ERR_clear_error();
    return ERR_GET_LIB(error) == ERR_LIB_PROV ? ERR_GET_REASON(error) : -ERR_GET_REASON(error);
}

class Evp {
public:
    using Output = std::optional<Bytes>;  // empty if the call failed

    static constexpr std::size_t kApart = 2048;

    explicit Evp(const std::string &name, bool encrypts = true) {
        static const bool loaded =
            OSSL_PROVIDER_load(nullptr, "moray") && OSSL_PROVIDER_load(nullptr, "default");
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(nullptr, name.c_str(), nullptr);
        if (!loaded || !EVP_CipherInit_ex2(*this, cipher, nullptr, nullptr, encrypts, nullptr)) {
            throw std::runtime_error("there is no " + name);
        }
        EVP_CIPHER_free(cipher);
    }
    Evp(const Evp &other) { EXPECT_EQ(EVP_CIPHER_CTX_copy(*this, other), 1); }
    Evp &operator=(Evp &&) = default;

    operator EVP_CIPHER_CTX *() const { return context_.get(); }

    // An empty key or IV is left out.
    bool init(const Bytes &key, const Bytes &iv, int encrypts = -1,
              const OSSL_PARAM *params = nullptr) {
        return EVP_CipherInit_ex2(*this, nullptr, key.empty() ? nullptr : key.data(),
                                  iv.empty() ? nullptr : iv.data(), encrypts, params);
    }

    bool add_aad(const Bytes &aad) {
        int len = 0;
        return EVP_CipherUpdate(*this, nullptr, &len, aad.data(), static_cast<int>(aad.size()));
    }

    // `out` lies `lead` bytes before `in`, in one buffer.
    Output update(const Bytes &in, std::size_t lead = kApart) {
        Bytes out = placed(in, lead);
        int len = 0;
        const int done =
            EVP_CipherUpdate(*this, out.data(), &len, &out[lead], static_cast<int>(in.size()));
        return cut(out, done ? len : -1);
    }

    Output cipher(const Bytes &in, std::size_t lead = 0) {
        Bytes out = placed(in, lead);
        return cut(out, EVP_Cipher(*this, out.data(), &out[lead], in.size()));
    }

    Output final() {
        Bytes out(kBlock);
        int len = 0;
        const int done = EVP_CipherFinal_ex(*this, out.data(), &len);
        return cut(out, done ? len : -1);
    }

    bool control(int what, std::size_t len, void *bytes = nullptr) {
        return EVP_CIPHER_CTX_ctrl(*this, what, static_cast<int>(len), bytes) > 0;
    }

    bool set_tag(Bytes tag) { return control(EVP_CTRL_AEAD_SET_TAG, tag.size(), tag.data()); }

    Output tag(std::size_t len = kBlock) {
        Bytes out(len);
        return control(EVP_CTRL_AEAD_GET_TAG, len, out.data()) ? Output(out) : std::nullopt;
    }

    Output iv(decltype(EVP_CIPHER_CTX_get_updated_iv) *get = EVP_CIPHER_CTX_get_updated_iv) {
        Bytes out(iv_len() + 1);
        return cut(out, get(*this, out.data(), out.size()) ? static_cast<int>(iv_len()) : -1);
    }

    [[nodiscard]] std::size_t key_len() const { return EVP_CIPHER_CTX_get_key_length(*this); }
    [[nodiscard]] std::size_t iv_len() const { return EVP_CIPHER_CTX_get_iv_length(*this); }

private:
    static Bytes placed(Bytes bytes, std::size_t lead) {
        bytes.insert(bytes.begin(), lead, 0);
        bytes.resize(bytes.size() + kBlock);
        return bytes;
    }

    static Output cut(const Bytes &bytes, int len) {
        return len < 0 ? std::nullopt : Output(Bytes(bytes.begin(), bytes.begin() + len));
    }

    std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context_{EVP_CIPHER_CTX_new(),
                                                                             EVP_CIPHER_CTX_free};
};
