// How the preload works on contexts that hold Nettle's own bytes.
//
// dlsym on Nettle's handle finds Nettle's functions, and some of those call ours. So either library
// may set a context that the other then reads, and any other bytes would give wrong ciphertext.
#ifndef MORAY_ADAPTERS_NETTLE_CONTEXTS_H
#define MORAY_ADAPTERS_NETTLE_CONTEXTS_H

#include "moray_raw.h"
#include "registry/registry.h"

// Kernels, and how each call makes their schedule from a context.
struct moray_nettle_reader {
    moray_raw raw;             // first, so that a pointer to it is one to the whole
    moray_derive_fn *convert;  // NULL if the context is the schedule
    size_t offset;             // of what that writes, in the schedule
    size_t size;               // of the schedule
};

struct moray_nettle_contexts {
    struct moray_nettle_reader twofish, serpent;
    moray_raw twofish_writer;

    // The constant-time kernels take their S-boxes from Nettle's tables only on x86-64 with AVX2.
    // Elsewhere they need words of the key that Nettle does not keep.
    bool leaves_twofish;

    // By direction. Bit n is set if Serpent on n blocks would not win back its conversion.
    uint8_t left_to_nettle[2];
};

void moray_nettle_choose(struct moray_nettle_contexts *contexts);

#endif
