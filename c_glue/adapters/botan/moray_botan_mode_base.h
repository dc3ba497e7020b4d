// What all the modes share, for Botan. Programs include moray_botan_modes.h.
// SPDX-License-Identifier: MIT
#ifndef MORAY_BOTAN_MODE_BASE_H
#define MORAY_BOTAN_MODE_BASE_H

#include <botan/cipher_mode.h>

#include <algorithm>
#include <array>
#include <utility>

#include "moray_botan.h"

namespace moray {
namespace botan {
namespace detail {

using Buffer = Botan::secure_vector<uint8_t>;
using Block = std::array<uint8_t, kBlock>;

// Botan's CTR, OFB and XTS fill a short nonce with zeros.
inline Block filled(const uint8_t *nonce, size_t len) {
    Block block = {};
    std::copy_n(nonce, len, block.begin());
    return block;
}

struct Recipe {
    Choice choice;
    moray_direction direction;
    moray_mode mode;  // XTS has none
    std::string name;
    size_t tag_len;
};

// A mode's life: a new key ends any message, and a message is started before it takes data.
template <class Base>
class Mode : public Base {
public:
    explicit Mode(Recipe recipe) : Base(recipe.choice), recipe_(std::move(recipe)) {}
    Mode(const Mode &) = delete;
    Mode &operator=(const Mode &) = delete;
    ~Mode() override { moray_stream_wipe(&stream_); }

    std::string name() const final { return recipe_.name; }
    size_t output_length(size_t len) const override { return len; }
    size_t minimum_final_size() const override { return 0; }
    size_t update_granularity() const override { return 1; }
    size_t default_nonce_length() const override { return kBlock; }

    void reset() override { forget_message(); }

    void clear() override {
        Base::clear();
        forget_message();
    }

#if BOTAN_VERSION_MAJOR < 3
    size_t process(uint8_t *data, size_t len) final { return update_with(data, len); }
    void finish(Buffer &buffer, size_t offset) final { finish_with(buffer, offset); }
#else
    size_t ideal_granularity() const final { return 4096; }
    size_t process_msg(uint8_t *data, size_t len) final { return update_with(data, len); }
    void finish_msg(Buffer &buffer, size_t offset) final { finish_with(buffer, offset); }
#endif

protected:
    virtual void begin(const uint8_t *nonce, size_t len) = 0;

    virtual void crypt(uint8_t *data, size_t len) { feed(data, len); }

    // The message ends with the last `len` bytes of the buffer.
    virtual void end(Buffer &buffer, size_t len) { crypt(last(buffer, len), len); }

    virtual void forget_message() {
        started_ = false;
        moray_stream_wipe(&stream_);
    }

    void set_keys(const uint8_t *bytes, size_t len) override {
        forget_message();
        Base::set_keys(bytes, len);
    }

    static uint8_t *last(Buffer &buffer, size_t len) { return buffer.data() + buffer.size() - len; }
    bool encrypts() const { return recipe_.direction == MORAY_ENCRYPT; }

    void start_stream(const moray_key *key, const uint8_t *iv, size_t len) {
        this->check(moray_stream_start(&stream_, key, recipe_.mode, recipe_.direction, iv, len,
                                       recipe_.tag_len));
    }

    // Returns the number of bytes written.
    size_t feed(uint8_t *data, size_t len) {
        size_t written = 0;
        this->check(moray_stream_update(&stream_, data, len, &written, data, len));
        return written;
    }

    const Recipe recipe_;
    bool started_ = false;
    moray_stream stream_ = {};

private:
    void start_msg(const uint8_t *nonce, size_t len) final {
        if (!this->valid_nonce_length(len)) {
            throw Botan::Invalid_IV_Length(name(), len);
        }
        begin(nonce, len);
        started_ = true;
    }

    void check_started() const {
        this->check_key();
        this->check(started_ ? MORAY_OK : MORAY_ERROR_STREAM_NOT_STARTED);
    }

    size_t update_with(uint8_t *data, size_t len) {
        check_started();
        crypt(data, len);
        return len;
    }

    void finish_with(Buffer &buffer, size_t offset) {
        check_started();
        if (offset > buffer.size()) {
            throw Botan::Invalid_Argument(name() + ": the offset is beyond the buffer");
        }
        end(buffer, buffer.size() - offset);
    }
};

}  // namespace detail
}  // namespace botan
}  // namespace moray

#endif
