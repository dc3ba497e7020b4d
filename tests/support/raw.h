// The raw layer, driven by jobs.
#pragma once

#include <stdexcept>

#include "moray_raw.h"
#include "tools/support/subject.h"

struct RawKind {
    moray_cipher cipher;
    unsigned flags;
    bool standard = false;

    [[nodiscard]] std::string name() const {
        return default_subject(cipher, flags).name +
               (flags & MORAY_VARIABLE_TIME ? "-variable-time" : "") +
               (standard ? "-standard" : "");
    }
    [[nodiscard]] std::size_t size() const {
        return cipher == MORAY_TWOFISH ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE;
    }
    moray_status choose(moray_raw &raw) const {
        return moray_raw_choose(&raw, cipher, flags | (standard ? MORAY_RAW_STANDARD_SCHEDULE : 0));
    }
    [[nodiscard]] moray_raw choose() const {
        moray_raw raw;
        if (choose(raw) != MORAY_OK) {
            throw std::runtime_error("the raw layer refuses " + name());
        }
        return raw;
    }
};

// One for each way of converting a standard schedule that this machine has, and one for none.
inline std::vector<RawKind> standard_raw_kinds() {
    std::vector<RawKind> kinds = {{MORAY_TWOFISH, 0, true},
                                  {MORAY_TWOFISH, MORAY_VARIABLE_TIME, true},
                                  {MORAY_SERPENT, 0, true},
                                  {MORAY_SERPENT, MORAY_MAX_ISA_SSSE3, true}};
    if (moray_raw raw; kinds.front().choose(raw) == MORAY_ERROR_UNSUPPORTED_FLAG) {
        kinds.erase(kinds.begin());
    }
    if (kinds.back().name() == kinds.end()[-2].name()) {
        kinds.pop_back();
    }
    return kinds;
}

// Those, and one for each ladder that the raw layer can have on this machine.
inline std::vector<RawKind> raw_kinds() {
    std::vector<RawKind> kinds = standard_raw_kinds();
    for (RawKind kind : {RawKind{MORAY_TWOFISH, 0}, RawKind{MORAY_TWOFISH, MORAY_VARIABLE_TIME},
                         RawKind{MORAY_SERPENT, 0}}) {
        for (int isa = MORAY_ISA_HIGHEST; isa >= MORAY_ISA_PORTABLE; isa--) {
            const RawKind capped = {kind.cipher, kind.flags | cap_flag(isa)};
            if (kinds.back().name() != capped.name()) {
                kinds.push_back(capped);
            }
        }
    }
    return kinds;
}

// For CBC, CTR, XTS, or CFB decryption.
inline auto *raw_chained_call(Mode mode, bool decrypt) {
    if (mode == Mode::kCbc) {
        return decrypt ? moray_raw_cbc_decrypt : moray_raw_cbc_encrypt;
    }
    if (mode == Mode::kXts) {
        return decrypt ? moray_raw_xts_decrypt : moray_raw_xts_encrypt;
    }
    return mode == Mode::kCfb ? moray_raw_cfb_decrypt : moray_raw_ctr;
}

// A host's own block function, for moray_raw_xts_with.
struct RawBlockFunction {
    const moray_raw *raw;
    const void *schedule;

    static void encrypt(const void *context, std::size_t len, std::uint8_t *out,
                        const std::uint8_t *in) {
        const auto *self = static_cast<const RawBlockFunction *>(context);
        moray_raw_ecb_encrypt(self->raw, self->schedule, out, in, len);
    }
};

inline auto *raw_ecb_call(bool decrypt) {
    return decrypt ? moray_raw_ecb_decrypt : moray_raw_ecb_encrypt;
}
