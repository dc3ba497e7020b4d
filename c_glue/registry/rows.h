// Shorthands for the entry points of a kernel, which share a prefix.
#ifndef MORAY_REGISTRY_ROWS_H
#define MORAY_REGISTRY_ROWS_H

#include "registry.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define SET_UPS(list) .set_ups = (list), .set_up_count = COUNT(list)
#define SET_UP(text, level, function) \
    { .name = (text), .isa = MORAY_ISA_##level, .needs = MORAY_CPU_##level, .expand = (function) }

#define DECLARE_ECB(prefix) moray_blocks_fn prefix##_encrypt, prefix##_decrypt
#define ECB(prefix) .ecb = {prefix##_encrypt, prefix##_decrypt}

// A kernel of one block at a time also has CBC encryption.
#define DECLARE_SERIAL_MODES(prefix) \
    DECLARE_ECB(prefix);             \
    moray_chained_fn prefix##_cbc_encrypt
#define SERIAL_MODES(prefix) .batch = 1, ECB(prefix), .cbc = {prefix##_cbc_encrypt}

#define DECLARE_DUAL(prefix) moray_dual_fn prefix##_encrypt_and_mac, prefix##_decrypt_and_mac

// What a vector kernel does in the shadow of a MAC.
#define DECLARE_SHADOWED_MODES(prefix) \
    moray_dual_fn prefix##_decrypt_and_mac, prefix##_ctr_and_mac_output, prefix##_ctr_and_mac_input
#define SHADOWED_MODES(prefix)                   \
    .decrypt_batches = prefix##_decrypt_and_mac, \
    .ctr_and_mac = {prefix##_ctr_and_mac_output, prefix##_ctr_and_mac_input}

#ifdef __x86_64__
#define X86_64_MODES(prefix) .ragged = true, .cbc_tiles = prefix##_cbc_tiles
#else
#define X86_64_MODES(prefix) .ragged = false
#endif

// What asm/modes/wide.inc gives a kernel.
#define DECLARE_WIDE_MODES(prefix)                                                             \
    DECLARE_ECB(prefix);                                                                       \
    moray_tiles_fn prefix##_cbc_tiles;                                                         \
    moray_chained_fn prefix##_cbc_decrypt, prefix##_cfb_decrypt, prefix##_ctr, prefix##_ctr32, \
        prefix##_xts_encrypt, prefix##_xts_decrypt
#define WIDE_MODES(prefix)                                                                       \
    X86_64_MODES(prefix), ECB(prefix), .cbc = {NULL, prefix##_cbc_decrypt},                      \
                                       .cfb_decrypt = prefix##_cfb_decrypt, .ctr = prefix##_ctr, \
                                       .ctr32 = prefix##_ctr32,                                  \
                                       .xts = {prefix##_xts_encrypt, prefix##_xts_decrypt}

// And what it adds if a batch holds several small sectors, or a stretch of OCB.
#define DECLARE_LONG_BATCH_MODES(prefix)                                                       \
    moray_chained_fn prefix##_sectors_encrypt, prefix##_sectors_decrypt, prefix##_ocb_encrypt, \
        prefix##_ocb_decrypt
#define LONG_BATCH_MODES(prefix)                                         \
    .xts_sectors = {prefix##_sectors_encrypt, prefix##_sectors_decrypt}, \
    .ocb = {prefix##_ocb_encrypt, prefix##_ocb_decrypt}

#endif
