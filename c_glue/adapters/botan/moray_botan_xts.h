// XTS, for Botan. Programs include moray_botan_modes.h.
// SPDX-License-Identifier: MIT
#ifndef MORAY_BOTAN_XTS_H
#define MORAY_BOTAN_XTS_H

#include "moray_botan_mode_base.h"
#include "moray_raw.h"

namespace moray {
namespace botan {
namespace detail {

// XTS's two keys. They are raw schedules, as only the raw layer takes a unit in pieces.
class TwoSchedules : public Algorithm<Botan::Cipher_Mode> {
public:
    explicit TwoSchedules(Choice choice) : choice_(choice) {}

    Botan::Key_Length_Specification key_spec() const final { return {32, 64, 16}; }
    bool has_keying_material() const final { return !data_.empty(); }

    void clear() override {
        Botan::zap(data_);
        Botan::zap(tweak_);
    }

protected:
    void set_keys(const uint8_t *bytes, size_t len) override {
        check(moray_raw_choose(&raw_, choice_.cipher, choice_.flags));
        set(tweak_, bytes + len / 2, len / 2);
        set(data_, bytes, len / 2);
    }

    moray_raw raw_ = {};
    Botan::secure_vector<std::uint32_t> data_, tweak_;

private:
    void set(Botan::secure_vector<std::uint32_t> &schedule, const uint8_t *bytes, size_t len) {
        const bool is_twofish = choice_.cipher == MORAY_TWOFISH;
        schedule.resize((is_twofish ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE) / 4);
        moray_raw_set_key(&raw_, schedule.data(), bytes, len);
    }

    Choice choice_;
};

class Xts final : public Mode<TwoSchedules> {
public:
    using Mode::Mode;

    bool valid_nonce_length(size_t len) const override {
        return BOTAN_VERSION_MAJOR < 3 ? len == kBlock : len <= kBlock;
    }

    size_t update_granularity() const override { return kBlock; }
    size_t minimum_final_size() const override { return kBlock; }

private:
    void forget_message() override {
        Mode::forget_message();
        Botan::zeroise(mask_);
    }

    void begin(const uint8_t *nonce, size_t len) override {
        check_key();
        moray_raw_ecb_encrypt(&raw_, tweak_.data(), mask_.data(), filled(nonce, len).data(),
                              kBlock);
    }

    void crypt(uint8_t *data, size_t len) override {
        check(len % kBlock == 0 ? MORAY_OK : MORAY_ERROR_PARTIAL_BLOCK);
        run(data, len);
    }

    void end(Buffer &buffer, size_t len) override {
        if (len < kBlock) {
            throw Botan::Invalid_Argument(name() + ": the final input is less than a block");
        }
        run(last(buffer, len), len);
        started_ = len % kBlock == 0;  // stealing spends the mask
    }

    void run(uint8_t *data, size_t len) {
        (encrypts() ? moray_raw_xts_encrypt : moray_raw_xts_decrypt)(&raw_, data_.data(),
                                                                     mask_.data(), data, data, len);
    }

    Buffer mask_ = Buffer(kBlock);
};

}  // namespace detail
}  // namespace botan
}  // namespace moray

#endif
