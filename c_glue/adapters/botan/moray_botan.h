// Moray's ciphers as BlockCipher classes for Botan 2 (C++11) and Botan 3. Link with -lmoray.
// SPDX-License-Identifier: MIT
//
//     moray::botan::Twofish cipher;
//     cipher.set_key(key);
//     cipher.encrypt_n(in, out, blocks);
//
// For CBC, XTS, GCM and the other modes, see moray_botan_modes.h.
#ifndef MORAY_BOTAN_H
#define MORAY_BOTAN_H

#include <botan/block_cipher.h>
#include <botan/exceptn.h>
#include <botan/secmem.h>

#include <cstdint>
#include <memory>
#include <string>

#include "moray.h"

namespace moray {
namespace botan {
namespace detail {

using std::size_t;
using std::uint8_t;

constexpr size_t kBlock = MORAY_BLOCK_SIZE;

// Which cipher, and the flags of moray_key_init.
struct Choice {
    moray_cipher cipher;
    unsigned flags;

    std::string name() const { return cipher == MORAY_TWOFISH ? "Twofish" : "Serpent"; }
};

// What ciphers and modes share: Botan's kinds of error, and one spelling for both its versions.
template <class Base>
class Algorithm : public Base {
public:
    std::string provider() const final { return "moray"; }
#if BOTAN_VERSION_MAJOR < 3
    virtual bool has_keying_material() const = 0;
#endif

protected:
    virtual void set_keys(const uint8_t *bytes, size_t len) = 0;

    void check(moray_status status) const {
        if (status != MORAY_OK) {
            fail(status);
        }
    }

    void check_key() const {
        check(this->has_keying_material() ? MORAY_OK : MORAY_ERROR_KEY_NOT_SET);
    }

    [[noreturn]] void fail(moray_status status) const {
        if (status == MORAY_ERROR_KEY_NOT_SET) {
            throw Botan::Key_Not_Set(this->name());
        }
        const std::string cause = this->name() + ": " + moray_status_message(status);
        switch (status) {
            case MORAY_ERROR_WRONG_TAG:
                throw Botan::Invalid_Authentication_Tag(cause);
            case MORAY_ERROR_BAD_PADDING:
                throw Botan::Decoding_Error(cause);
            case MORAY_ERROR_STREAM_NOT_STARTED:
            case MORAY_ERROR_AAD_AFTER_DATA:
                throw Botan::Invalid_State(cause);
            default:
                throw Botan::Invalid_Argument(cause);
        }
    }

private:
#if BOTAN_VERSION_MAJOR < 3
    void key_schedule(const uint8_t *key, size_t len) final { set_keys(key, len); }
#else
    void key_schedule(std::span<const uint8_t> key) final { set_keys(key.data(), key.size()); }
#endif
};

// An algorithm with one moray_key, in Botan's memory for secrets.
template <class Base>
class Keyed : public Algorithm<Base> {
public:
    explicit Keyed(Choice choice) : choice_(choice) {}

    Botan::Key_Length_Specification key_spec() const final { return {16, 32, 8}; }
    bool has_keying_material() const final { return !storage_.empty(); }
    void clear() override { Botan::zap(storage_); }

protected:
    void set_keys(const uint8_t *bytes, size_t len) override {
        // Bad flags have no size. With some storage all the same, Moray says what is bad in them.
        const size_t size = moray_key_size(choice_.cipher, choice_.flags);
        storage_.resize(size / sizeof storage_[0] + 1);
        const moray_status status = moray_key_init(reinterpret_cast<moray_key *>(storage_.data()),
                                                   size, choice_.cipher, bytes, len, choice_.flags);
        if (status != MORAY_OK) {
            Botan::zap(storage_);
            this->fail(status);
        }
    }

    const moray_key *key() const {
        this->check_key();
        return reinterpret_cast<const moray_key *>(storage_.data());
    }

    Choice choice() const { return choice_; }

private:
    Choice choice_;
    Botan::secure_vector<std::uint64_t> storage_;
};

template <moray_cipher kCipher>
class Cipher final : public Keyed<Botan::BlockCipher> {
public:
    // `flags` are those of moray_key_init. Botan 2's own modes work on 4 * `parallelism` blocks at
    // a time, however short the message: 16 is best for long ones.
    explicit Cipher(unsigned flags = 0, size_t parallelism = 4)
        : Keyed(Choice{kCipher, flags}), parallelism_(parallelism) {
        if (parallelism == 0) {
            throw Botan::Invalid_Argument(name() + ": parallelism is at least 1");
        }
    }

    std::string name() const override { return choice().name(); }
    size_t block_size() const override { return kBlock; }
    size_t parallelism() const override { return parallelism_; }

    void encrypt_n(const uint8_t *in, uint8_t *out, size_t blocks) const override {
        check(moray_ecb_encrypt(key(), out, in, blocks * kBlock));
    }

    void decrypt_n(const uint8_t *in, uint8_t *out, size_t blocks) const override {
        check(moray_ecb_decrypt(key(), out, in, blocks * kBlock));
    }

    bool is_constant_time() const { return moray_key_is_constant_time(key()) != 0; }

#if BOTAN_VERSION_MAJOR < 3
    Botan::BlockCipher *clone() const override { return new Cipher(choice().flags, parallelism_); }
#else
    std::unique_ptr<Botan::BlockCipher> new_object() const override {
        return std::make_unique<Cipher>(choice().flags, parallelism_);
    }
#endif

private:
    size_t parallelism_;
};

}  // namespace detail

using Twofish = detail::Cipher<MORAY_TWOFISH>;
using Serpent = detail::Cipher<MORAY_SERPENT>;

}  // namespace botan
}  // namespace moray

#endif
