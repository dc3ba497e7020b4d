// What the lists of calls share.
#pragma once

#include "checks/probes/calls.h"
#include "support/effort.h"
#include "support/fixtures.h"

#ifdef __x86_64__
// The registry again, linked with the kernels as assembled for Win64: see checks.mk.
extern "C" const moray_registry win64_twofish_registry, win64_serpent_registry;

inline const moray_registry &win64_registry_of(const Subject &subject) {
    return subject.cipher() == MORAY_TWOFISH ? win64_twofish_registry : win64_serpent_registry;
}
#endif

// Sets both of the arena's keys from its key bytes.
inline std::function<void()> setting_keys(const Subject &subject,
                                          std::size_t len = MORAY_MAX_KEY_BYTES) {
    return [subject, len] {
        moray_key_wipe(arena.key(0));
        moray_key_wipe(arena.key(1));
        for (const int which : {0, 1}) {
            set_key(arena.key(which), subject, arena.key_bytes[which].data(), len);
        }
    };
}

// Each call first sets the subject's keys, and claims what they claim.
inline Calls on_keys_of(const Subject &subject, Calls calls) {
    const auto set_keys = setting_keys(subject);
    set_keys();
    for (Call &call : calls) {
        call.prepare = [set_keys, prepare = call.prepare] { set_keys(), prepare(); };
    }
    return claiming_constant_time(calls, moray_key_is_constant_time(arena.key(0)));
}

// Each number of Twofish's layers, whole and padded.
inline std::vector<std::size_t> key_lengths(Pace pace) {
    if (pace == Pace::kStepping) {
        return {15, 24, 32};
    }
    return {1, 15, 16, 17, 24, 31, 32};
}
