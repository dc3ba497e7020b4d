// EAX, GCM and OCB, for Botan. Programs include moray_botan_modes.h.
// SPDX-License-Identifier: MIT
#ifndef MORAY_BOTAN_AEAD_H
#define MORAY_BOTAN_AEAD_H

#include <botan/aead.h>
#include <botan/version.h>

#include <algorithm>
#include <utility>

#include "moray_botan_mode_base.h"

namespace moray {
namespace botan {
namespace detail {

constexpr bool kBefore313 = BOTAN_VERSION_CODE < BOTAN_VERSION_CODE_FOR(3, 13, 0);

// EAX, GCM and OCB. Associated data serves every message until it, or the key, is replaced. Before
// Botan 3.13, reset() drops it too, and EAX and OCB keep it through set_key().
class Aead final : public Mode<Keyed<Botan::AEAD_Mode>> {
public:
    explicit Aead(Recipe recipe) : Mode(std::move(recipe)) {}

    size_t tag_size() const override { return recipe_.tag_len; }
    size_t default_nonce_length() const override { return 12; }
    size_t update_granularity() const override { return is_ocb() ? kBlock : 1; }
    size_t minimum_final_size() const override { return encrypts() ? 0 : tag_size(); }

    size_t output_length(size_t len) const override {
        return encrypts() ? len + tag_size() : without_tag(len);
    }

    bool valid_nonce_length(size_t len) const override {
        return recipe_.mode == MORAY_MODE_EAX || (len > 0 && (!is_ocb() || len < kBlock));
    }

    void clear() override {
        Mode::clear();
        Botan::zap(aad_);
    }

    void reset() override {
        Mode::reset();
        if (kBefore313) {
            Botan::zap(aad_);
        }
    }

#if BOTAN_VERSION_MAJOR < 3
    void set_associated_data(const uint8_t *aad, size_t len) override { keep(aad, len); }
#else
    void set_associated_data_n(size_t index, std::span<const uint8_t> aad) override {
        if (index != 0) {
            throw Botan::Invalid_Argument(name() + ": there is one input of associated data");
        }
        keep(aad.data(), aad.size());
    }
#endif

private:
    bool is_ocb() const { return recipe_.mode == MORAY_MODE_OCB; }

    size_t without_tag(size_t len) const {
        if (len < tag_size()) {
            throw Botan::Invalid_Argument(name() + ": the input is shorter than a tag");
        }
        return len - tag_size();
    }

    void set_keys(const uint8_t *bytes, size_t len) override {
        Mode::set_keys(bytes, len);
        if (!kBefore313 || recipe_.mode == MORAY_MODE_GCM) {
            Botan::zap(aad_);
        }
    }

    // Without a key it is refused, as in Botan.
    void keep(const uint8_t *aad, size_t len) {
        check_key();
        if (started_) {
            throw Botan::Invalid_State(name() + ": set associated data before starting a message");
        }
        aad_.assign(aad, aad + len);
    }

    // The stream waits for the first piece, as a short message is much faster in one call.
    void begin(const uint8_t *nonce, size_t len) override {
        check_key();
        nonce_.assign(nonce, nonce + len);
        in_pieces_ = false;
    }

    void crypt(uint8_t *data, size_t len) override {
        check(is_ocb() && len % kBlock != 0 ? MORAY_ERROR_PARTIAL_BLOCK : MORAY_OK);
        if (!in_pieces_ && len > 0) {
            start_stream(key(), nonce_.data(), nonce_.size());
            check(moray_stream_add_aad(&stream_, aad_.data(), aad_.size()));
            in_pieces_ = true;
        }
        if (in_pieces_) {
            feed(data, len);
        }
    }

    void end(Buffer &buffer, size_t len) override {
        const size_t text_len = encrypts() ? len : without_tag(len);
        if (encrypts()) {
            buffer.resize(buffer.size() + tag_size());
        }
        uint8_t *text = last(buffer, text_len + tag_size());
        started_ = false;
        const moray_status status = in_pieces_ ? last_piece(text, text_len) : whole(text, text_len);
        if (status == MORAY_ERROR_WRONG_TAG) {
            std::fill_n(text, text_len, uint8_t{0});
        }
        check(status);
        if (!encrypts()) {
            buffer.resize(buffer.size() - tag_size());
        }
    }

    // In these three, the tag follows the text.
    moray_status last_piece(uint8_t *text, size_t len) {
        uint8_t *tag = text + len;
        const size_t held = len - feed(text, len);
        size_t written = 0;
        return encrypts()
                   ? moray_stream_finish(&stream_, tag - held, held, &written, tag, tag_size())
                   : moray_stream_finish_and_verify(&stream_, tag - held, held, &written, tag,
                                                    tag_size());
    }

    moray_status whole(uint8_t *text, size_t len) const {
        switch (recipe_.mode) {
            case MORAY_MODE_EAX:
                return whole(moray_eax_encrypt, moray_eax_decrypt, text, len);
            case MORAY_MODE_GCM:
                return whole(moray_gcm_encrypt, moray_gcm_decrypt, text, len);
            default:
                return whole(moray_ocb_encrypt, moray_ocb_decrypt, text, len);
        }
    }

    moray_status whole(decltype(moray_gcm_encrypt) *encrypt, decltype(moray_gcm_decrypt) *decrypt,
                       uint8_t *text, size_t len) const {
        return encrypts() ? encrypt(key(), nonce_.data(), nonce_.size(), aad_.data(), aad_.size(),
                                    text + len, tag_size(), text, text, len)
                          : decrypt(key(), nonce_.data(), nonce_.size(), aad_.data(), aad_.size(),
                                    text + len, tag_size(), text, text, len);
    }

    bool in_pieces_ = false;
    Buffer nonce_;
    Buffer aad_;
};

}  // namespace detail
}  // namespace botan
}  // namespace moray

#endif
