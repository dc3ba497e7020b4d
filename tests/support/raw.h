// The raw layer, driven by jobs.
#pragma once

#include <stdexcept>

#include "moray_raw.h"
#include "tools/support/subject.h"

struct RawKind {
    moray_cipher cipher;
    unsigned flags;

    [[nodiscard]] std::string name() const { return default_subject(cipher, flags).name; }
    [[nodiscard]] std::size_t size() const {
        return cipher == MORAY_TWOFISH ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE;
    }
    [[nodiscard]] moray_raw choose() const {
        moray_raw raw;
        if (moray_raw_choose(&raw, cipher, flags) != MORAY_OK) {
            throw std::runtime_error("the raw layer refuses " + name());
        }
        return raw;
    }
};

// One for each ladder that the raw layer can have on this machine.
inline std::vector<RawKind> raw_kinds() {
    std::vector<RawKind> kinds;
    for (RawKind kind : {RawKind{MORAY_TWOFISH, 0}, RawKind{MORAY_TWOFISH, MORAY_VARIABLE_TIME},
                         RawKind{MORAY_SERPENT, 0}}) {
        for (int isa = MORAY_ISA_HIGHEST; isa >= MORAY_ISA_PORTABLE; isa--) {
            const RawKind capped = {kind.cipher, kind.flags | cap_flag(isa)};
            if (kinds.empty() || kinds.back().name() != capped.name()) {
                kinds.push_back(capped);
            }
        }
    }
    return kinds;
}

// For CBC, CTR or XTS.
inline auto *raw_chained_call(Mode mode, bool decrypt) {
    if (mode == Mode::kCbc) {
        return decrypt ? moray_raw_cbc_decrypt : moray_raw_cbc_encrypt;
    }
    if (mode == Mode::kXts) {
        return decrypt ? moray_raw_xts_decrypt : moray_raw_xts_encrypt;
    }
    return moray_raw_ctr;
}

inline auto *raw_ecb_call(bool decrypt) {
    return decrypt ? moray_raw_ecb_decrypt : moray_raw_ecb_encrypt;
}
