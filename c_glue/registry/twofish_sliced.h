// Shorthands for the rows of the byte-sliced Twofish kernels. Most have two: one for a schedule
// derived from full keying's tables, and one for constant-time keys.
#ifndef MORAY_REGISTRY_TWOFISH_SLICED_H
#define MORAY_REGISTRY_TWOFISH_SLICED_H

#include "rows.h"

DECLARE_WIDE_MODES(moray_twofish_avx512);
DECLARE_WIDE_MODES(moray_twofish_avx512_x32);
DECLARE_WIDE_MODES(moray_twofish_avx512_x16);
DECLARE_WIDE_MODES(moray_twofish_avx512bw);
DECLARE_WIDE_MODES(moray_twofish_avx512bw_x32);
DECLARE_WIDE_MODES(moray_twofish_avx2_gfni);
DECLARE_WIDE_MODES(moray_twofish_avx2);
DECLARE_WIDE_MODES(moray_twofish_avx2_x16);
DECLARE_WIDE_MODES(moray_twofish_ssse3);
DECLARE_WIDE_MODES(moray_twofish_ssse3_x8);
DECLARE_LONG_BATCH_MODES(moray_twofish_avx512);
DECLARE_LONG_BATCH_MODES(moray_twofish_avx512bw);

// The twofish_sboxes of asm/twofish/schedules.inc.
enum { TWOFISH_SBOXES_SIZE = 1184 };
#define SLICED_LAYOUT(name, from, ...)        \
    static const struct moray_layout name = { \
        .size = TWOFISH_SBOXES_SIZE, .constant_time = true, .plain = &(from), __VA_ARGS__}

enum {
    AVX2 = MORAY_CPU_AVX2,
    AVX2_GFNI = AVX2 | MORAY_CPU_GFNI,
    AVX512_BW = AVX2 | MORAY_CPU_AVX512,
    AVX512_VBMI = AVX512_BW | MORAY_CPU_VBMI | MORAY_CPU_GFNI
};

#define SLICED(kernel, level, traits, blocks)                                     \
    .keyings = MORAY_KEYING_DEFAULT, .isa = MORAY_ISA_##level, .needs = (traits), \
    .batch = (blocks), .constant_time = true, WIDE_MODES(moray_twofish_##kernel)

// Each kernel, for a row to add its name, its layout with what that needs, and pad_from.
#define SLICED_AVX512(also) \
    SLICED(avx512, AVX512, AVX512_VBMI | (also), 64), LONG_BATCH_MODES(moray_twofish_avx512)
#define SLICED_AVX512_X32(also) SLICED(avx512_x32, AVX512, AVX512_VBMI | (also), 32)
#define SLICED_AVX512_X16(also) SLICED(avx512_x16, AVX512, AVX512_VBMI | (also), 16)
#define SLICED_AVX512BW(also) \
    SLICED(avx512bw, AVX512, AVX512_BW | (also), 64), LONG_BATCH_MODES(moray_twofish_avx512bw)
#define SLICED_AVX512BW_X32(also) SLICED(avx512bw_x32, AVX512, AVX512_BW | (also), 32)
#define SLICED_AVX2_GFNI(also) SLICED(avx2_gfni, AVX2, AVX2_GFNI | (also), 32)
#define SLICED_AVX2(also) SLICED(avx2, AVX2, AVX2 | (also), 32)
#define SLICED_AVX2_X16(also) SLICED(avx2_x16, AVX2, AVX2 | (also), 16)
#define SLICED_SSSE3(also) SLICED(ssse3, SSSE3, also, 16)
#define SLICED_SSSE3_X8(also) SLICED(ssse3_x8, SSSE3, also, 8)

// Where 256-bit instructions run as two halves, look-ups in memory are faster.
#define SLICED_ROW(text, kernel, schedule, pad)                              \
    {                                                                        \
        .name = (text), SLICED_##kernel(0), .slow_on = MORAY_CPU_SPLITS_256, \
        .layout = &(schedule), .pad_from = (pad)                             \
    }

// Constant-time set-up takes SSSE3 at every level.
#define SLICED_CT_ROW(text, kernel, schedule, pad) \
    { .name = (text), SLICED_##kernel(MORAY_CPU_SSSE3), .layout = &(schedule), .pad_from = (pad) }

#endif
