#include "schedules/twofish.h"

#include "portable/kernels.h"
#include "rows.h"
#include "schedules/twofish_ct.h"
#include "twofish_sliced.h"

enum { FULLY_KEYED = MORAY_KEYING_DEFAULT | MORAY_KEYING_FULL };

// Defines the layout `family`_`option`, which is a struct `type`, with any further fields.
#define LAYOUT(family, option, type, ...)                     \
    static const struct moray_layout family##_##option = {    \
        .size = sizeof(struct type),                          \
        .expand = moray_twofish_##family##_##option##_expand, \
        __VA_ARGS__}

LAYOUT(portable, full, twofish_schedule, );
LAYOUT(portable, partial, twofish_partial, );
LAYOUT(portable, minimal, twofish_minimal, );
LAYOUT(portable, zero, twofish_zero, );
LAYOUT(portable, on_the_fly, twofish_on_the_fly, );

#define PORTABLE_ROW(text, option, serves)                                          \
    {                                                                               \
        .name = (text), .keyings = (serves), .isa = MORAY_ISA_PORTABLE, .batch = 1, \
        .layout = &portable_##option, ECB(moray_twofish_portable_##option)          \
    }

// For constant-time keys. A schedule without S-boxes also serves zero keying.
enum { WITHOUT_SBOXES = MORAY_KEYING_DEFAULT | MORAY_KEYING_ZERO };

#define CT_LAYOUT(name, type, ...)                                                    \
    static const struct moray_layout name = {.size = sizeof(struct type),             \
                                             .constant_time = true,                   \
                                             .expand = moray_twofish_##name##_expand, \
                                             __VA_ARGS__}

CT_LAYOUT(portable_ct, twofish_ct, );
CT_LAYOUT(portable_ct_on_the_fly, twofish_on_the_fly, );

#if SLICE_BITS == 64
_Static_assert(sizeof(struct twofish_ct_sboxes) <= TWOFISH_SBOXES_SIZE, "keys have room for it");
static const struct moray_layout portable_ct_sboxes = {.size = sizeof(struct twofish_ct_sboxes),
                                                       .constant_time = true,
                                                       .plain = &portable_ct,
                                                       .derive = moray_twofish_portable_ct_sboxes};
#endif

#define PORTABLE_CT_ROW(text, option, serves)                                                     \
    {                                                                                             \
        .name = (text), .keyings = (serves), .isa = MORAY_ISA_PORTABLE, .batch = 1,               \
        .layout = &portable_##option, .constant_time = true, ECB(moray_twofish_portable_##option) \
    }

// Each family of NASM kernels has the five keying options.
#define NASM_OPTION(family, option, type, ...)                  \
    moray_expand_fn moray_twofish_##family##_##option##_expand; \
    DECLARE_SERIAL_MODES(moray_twofish_##family##_##option);    \
    LAYOUT(family, option, type, __VA_ARGS__)

// Further arguments go to the layout of full keying.
#define NASM_FAMILY(family, ...)                              \
    NASM_OPTION(family, full, twofish_schedule, __VA_ARGS__); \
    NASM_OPTION(family, partial, twofish_partial, );          \
    NASM_OPTION(family, minimal, twofish_minimal, );          \
    NASM_OPTION(family, zero, twofish_zero, );                \
    DECLARE_SERIAL_MODES(moray_twofish_##family##_compiled);  \
    moray_compile_fn moray_twofish_##family##_compile;        \
    static const struct moray_layout family##_compiled = {    \
        .size = sizeof(struct twofish_compiled),              \
        .expand = moray_twofish_##family##_full_expand,       \
        .compile = moray_twofish_##family##_compile}

#define NASM_ROW(text, family, option, serves, slow)                                     \
    {                                                                                    \
        .name = (text), .keyings = (serves), .isa = MORAY_ISA_SCALAR, .slow_on = (slow), \
        .layout = &family##_##option, SERIAL_MODES(moray_twofish_##family##_##option)    \
    }

#define NASM_ROWS(full_name, family, slow)                                                       \
    NASM_ROW(full_name, family, full, FULLY_KEYED, slow),                                        \
        NASM_ROW("twofish-" #family "-compiled", family, compiled, MORAY_KEYING_COMPILED, slow), \
        NASM_ROW("twofish-" #family "-partial", family, partial, MORAY_KEYING_PARTIAL, slow),    \
        NASM_ROW("twofish-" #family "-minimal", family, minimal, MORAY_KEYING_MINIMAL, slow),    \
        NASM_ROW("twofish-" #family "-zero", family, zero, MORAY_KEYING_ZERO, slow)

// These take a few blocks in the time of one, and need SSSE3 for their set-up.
#define PASS_ROW(text, kernel, level, traits, slow, serves, schedule)                  \
    {                                                                                  \
        .name = (text), .keyings = (serves), .isa = MORAY_ISA_##level,                 \
        .needs = (traits) | MORAY_CPU_SSSE3, .slow_on = (slow), .layout = &(schedule), \
        .constant_time = true, SERIAL_MODES(moray_twofish_##kernel)                    \
    }

#define NARROW_CT_ROW(isa, level, traits, schedule)                                              \
    PASS_ROW("twofish-" #isa "-narrow-ct", isa##_narrow, level, traits, 0, MORAY_KEYING_DEFAULT, \
             schedule)

#define ZERO_CT_ROW(isa, level, traits, slow)                                                   \
    PASS_ROW("twofish-" #isa "-ct-zero", isa##_ct_zero, level, traits, slow, MORAY_KEYING_ZERO, \
             ssse3_ct)

#if defined __x86_64__ || defined __i386__

moray_expand_fn moray_twofish_avx2_expand_with_rows, moray_twofish_avx2_full_expand,
    moray_twofish_avx2_ct_expand, moray_twofish_ssse3_full_expand, moray_twofish_ssse3_ct_expand;
moray_derive_fn moray_twofish_avx2_ct_rows, moray_twofish_ssse3_ct_rows;

#ifdef __x86_64__
moray_expand_fn moray_twofish_avx512_full_expand, moray_twofish_avx512_expand_with_sboxes,
    moray_twofish_avx512_ct_expand_with_sboxes;

#define AVX512_SET_UP(text, function) \
    { .name = (text), .isa = MORAY_ISA_AVX512, .needs = AVX512_VBMI, .expand = (function) }

static const struct moray_set_up sboxes_set_ups[] = {
    AVX512_SET_UP("twofish-avx512-set-up", moray_twofish_avx512_expand_with_sboxes),
};
static const struct moray_set_up ct_sboxes_set_ups[] = {
    AVX512_SET_UP("twofish-avx512-ct-set-up", moray_twofish_avx512_ct_expand_with_sboxes),
};
#endif

static const struct moray_set_up full_set_ups[] = {
#ifdef __x86_64__
    AVX512_SET_UP("twofish-avx512-full-set-up", moray_twofish_avx512_full_expand),
#endif
    SET_UP("twofish-avx2-full-set-up", AVX2, moray_twofish_avx2_full_expand),
    {
        .name = "twofish-ssse3-full-set-up",
        .isa = MORAY_ISA_SSSE3,
        .needs = MORAY_CPU_SSSE3,
        .slow_on = MORAY_CPU_SLOW_SHUFFLE,
        .expand = moray_twofish_ssse3_full_expand,
    },
};
static const struct moray_set_up rows_set_ups[] = {
    SET_UP("twofish-avx2-set-up", AVX2, moray_twofish_avx2_expand_with_rows),
};
static const struct moray_set_up ct_set_ups[] = {
    SET_UP("twofish-avx2-ct-set-up", AVX2, moray_twofish_avx2_ct_expand),
};

DECLARE_ECB(moray_twofish_avx2_x8);
DECLARE_SERIAL_MODES(moray_twofish_avx2_narrow);
moray_dual_fn moray_twofish_avx2_narrow_encrypt_and_mac;
DECLARE_SERIAL_MODES(moray_twofish_ssse3_narrow);
DECLARE_SERIAL_MODES(moray_twofish_ssse3_ct_zero);
DECLARE_SERIAL_MODES(moray_twofish_ssse3_on_the_fly);
CT_LAYOUT(ssse3_ct, twofish_ct, SET_UPS(ct_set_ups));
SLICED_LAYOUT(ct_rows_by_avx2, ssse3_ct, .derive = moray_twofish_avx2_ct_rows);
SLICED_LAYOUT(ct_rows_by_ssse3, ssse3_ct, .derive = moray_twofish_ssse3_ct_rows);

#endif

#if defined __x86_64__

NASM_FAMILY(scalar, SET_UPS(full_set_ups));
DECLARE_ECB(moray_twofish_scalar_x4);
DECLARE_ECB(moray_twofish_scalar_x2);
DECLARE_DUAL(moray_twofish_scalar);

DECLARE_SHADOWED_MODES(moray_twofish_avx512);
DECLARE_SHADOWED_MODES(moray_twofish_avx2);
moray_derive_fn moray_twofish_avx512_derive, moray_twofish_avx2_derive,
    moray_twofish_avx2_ct_sboxes;

SLICED_LAYOUT(for_vpermi2b, scalar_full, .derive = moray_twofish_avx512_derive,
              SET_UPS(sboxes_set_ups));
SLICED_LAYOUT(for_pshufb, scalar_full, .derive = moray_twofish_avx2_derive, SET_UPS(rows_set_ups));

DECLARE_SERIAL_MODES(moray_twofish_avx512_narrow);
moray_dual_fn moray_twofish_avx512_narrow_encrypt_and_mac;
DECLARE_SERIAL_MODES(moray_twofish_avx2_ct_zero);
SLICED_LAYOUT(ct_for_vpermi2b, ssse3_ct, .derive = moray_twofish_avx2_ct_sboxes,
              SET_UPS(ct_sboxes_set_ups));

#elif defined __i386__

NASM_FAMILY(pentium, );
NASM_FAMILY(ppro, SET_UPS(full_set_ups));
DECLARE_ECB(moray_twofish_ppro_x2);
DECLARE_DUAL(moray_twofish_ppro);

moray_derive_fn moray_twofish_ppro_rows;
SLICED_LAYOUT(for_pshufb, ppro_full, .derive = moray_twofish_ppro_rows, SET_UPS(rows_set_ups));

#endif

static const struct moray_kernel kernels[] = {
// Constant-time keys come first, as dispatch reads the rows in order.
#if defined __x86_64__
    SLICED_CT_ROW("twofish-avx512-ct", AVX512, ct_for_vpermi2b, 33),
    SLICED_CT_ROW("twofish-avx512-x32-ct", AVX512_X32, ct_for_vpermi2b, 17),
    SLICED_CT_ROW("twofish-avx512-x16-ct", AVX512_X16, ct_for_vpermi2b, 9),
    SLICED_CT_ROW("twofish-avx512bw-ct", AVX512BW, ct_rows_by_avx2, 35),
    SLICED_CT_ROW("twofish-avx512bw-x32-ct", AVX512BW_X32, ct_rows_by_avx2, 17),
    SLICED_CT_ROW("twofish-avx2-gfni-ct", AVX2_GFNI, ct_rows_by_avx2, 19),
    SLICED_CT_ROW("twofish-avx2-ct", AVX2, ct_rows_by_avx2, 19),
    SLICED_CT_ROW("twofish-avx2-x16-ct", AVX2_X16, ct_rows_by_avx2, 9),
    SLICED_CT_ROW("twofish-ssse3-ct", SSSE3, ct_rows_by_ssse3, 11),
    SLICED_CT_ROW("twofish-ssse3-x8-ct", SSSE3_X8, ct_rows_by_ssse3, 3),
    NARROW_CT_ROW(avx512, AVX512, AVX512_VBMI, ct_for_vpermi2b),
    ZERO_CT_ROW(avx2, AVX2, AVX2, MORAY_CPU_SPLITS_256),
#elif defined __i386__
    SLICED_CT_ROW("twofish-avx2-x16-ct", AVX2_X16, ct_rows_by_avx2, 9),
    SLICED_CT_ROW("twofish-ssse3-x8-ct", SSSE3_X8, ct_rows_by_ssse3, 3),
#endif
#if defined __x86_64__ || defined __i386__
    {
        .name = "twofish-avx2-x8-ct",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2 | MORAY_CPU_SSSE3,
        .batch = 8,
        .pad_from = 3,
        .layout = &ct_rows_by_avx2,
        .constant_time = true,
        .ragged = true,
        .ecb = {moray_twofish_avx2_x8_encrypt, moray_twofish_avx2_x8_decrypt},
    },
    NARROW_CT_ROW(avx2, AVX2, AVX2, ct_rows_by_avx2),
    NARROW_CT_ROW(ssse3, SSSE3, 0, ct_rows_by_ssse3),
    ZERO_CT_ROW(ssse3, SSSE3, 0, 0),
    PASS_ROW("twofish-ssse3-ct-on-the-fly", ssse3_on_the_fly, SSSE3, 0, 0, MORAY_KEYING_ON_THE_FLY,
             portable_ct_on_the_fly),
#endif
    {
        .name = "twofish-portable-sliced-ct",
        .keyings = WITHOUT_SBOXES,
        .isa = MORAY_ISA_PORTABLE,
        .batch = SLICE_BITS,
        .pad_from = SLICE_BITS == 64 ? 6 : 5,
        .layout = &portable_ct,
        .constant_time = true,
        .ragged = true,
        ECB(moray_twofish_portable_sliced_ct),
    },
#if SLICE_BITS == 64
    {
        .name = "twofish-portable-narrow-ct",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 1,
        .layout = &portable_ct_sboxes,
        .constant_time = true,
        ECB(moray_twofish_portable_narrow_ct),
    },
#endif
    PORTABLE_CT_ROW("twofish-portable-ct", ct, WITHOUT_SBOXES),
    PORTABLE_CT_ROW("twofish-portable-ct-on-the-fly", ct_on_the_fly, MORAY_KEYING_ON_THE_FLY),

// For MORAY_VARIABLE_TIME.
#if defined __x86_64__
    SLICED_ROW("twofish-avx512", AVX512, for_vpermi2b, 33),
    SLICED_ROW("twofish-avx512-x32", AVX512_X32, for_vpermi2b, 17),
    SLICED_ROW("twofish-avx512-x16", AVX512_X16, for_vpermi2b, 6),
    SLICED_ROW("twofish-avx512bw", AVX512BW, for_pshufb, 42),
    SLICED_ROW("twofish-avx512bw-x32", AVX512BW_X32, for_pshufb, 17),
    SLICED_ROW("twofish-avx2-gfni", AVX2_GFNI, for_pshufb, 23),
    SLICED_ROW("twofish-avx2", AVX2, for_pshufb, 23),
    SLICED_ROW("twofish-avx2-x16", AVX2_X16, for_pshufb, 9),
    {
        .name = "twofish-scalar-x4",
        .keyings = FULLY_KEYED,
        .isa = MORAY_ISA_SCALAR,
        .batch = 4,
        .pad_from = 3,
        .layout = &scalar_full,
        .ragged = true,
        ECB(moray_twofish_scalar_x4),
    },
    {
        .name = "twofish-scalar-x2",
        .keyings = FULLY_KEYED,
        .isa = MORAY_ISA_SCALAR,
        .batch = 2,
        .pad_from = 2,
        .layout = &scalar_full,
        ECB(moray_twofish_scalar_x2),
    },
    NASM_ROWS("twofish-scalar", scalar, 0),
#elif defined __i386__
    SLICED_ROW("twofish-avx2-x16", AVX2_X16, for_pshufb, 12),
    NASM_ROWS("twofish-pentium-full", pentium, MORAY_CPU_AFTER_PENTIUM),
    {
        .name = "twofish-ppro-x2",
        .keyings = FULLY_KEYED,
        .isa = MORAY_ISA_SCALAR,
        .slow_on = MORAY_CPU_NARROW,
        .batch = 2,
        .pad_from = 2,
        .layout = &ppro_full,
        ECB(moray_twofish_ppro_x2),
    },
    NASM_ROWS("twofish-ppro-full", ppro, 0),
#endif
    {
        .name = "twofish-portable-x2",
        .keyings = FULLY_KEYED | MORAY_KEYING_COMPILED,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 2,
        .pad_from = 2,
        .layout = &portable_full,
        ECB(moray_twofish_portable_x2),
    },
    PORTABLE_ROW("twofish-portable", full, FULLY_KEYED | MORAY_KEYING_COMPILED),
    PORTABLE_ROW("twofish-portable-partial", partial, MORAY_KEYING_PARTIAL),
    PORTABLE_ROW("twofish-portable-minimal", minimal, MORAY_KEYING_MINIMAL),
    PORTABLE_ROW("twofish-portable-zero", zero, MORAY_KEYING_ZERO),
    PORTABLE_ROW("twofish-portable-on-the-fly", on_the_fly, MORAY_KEYING_ON_THE_FLY),
};

#define DUAL_ROW(family, level)                                                       \
    {                                                                                 \
        .name = "twofish-" #family "-dual", .isa = (level), .layout = &family##_full, \
        .cbc_and_mac = {                                                              \
            moray_twofish_##family##_encrypt_and_mac,                                 \
            moray_twofish_##family##_decrypt_and_mac                                  \
        }                                                                             \
    }

#define SLICED_DUAL_ROW(kernel, level, traits, schedule)                                 \
    {                                                                                    \
        .name = "twofish-" #kernel "-dual", .isa = MORAY_ISA_##level, .needs = (traits), \
        .slow_on = MORAY_CPU_SPLITS_256, .layout = &scalar_full,                         \
        .cbc_and_mac = {moray_twofish_scalar_encrypt_and_mac,                            \
                        moray_twofish_scalar_decrypt_and_mac},                           \
        .derived = &(schedule), SHADOWED_MODES(moray_twofish_##kernel)                   \
    }

// The constant-time ones only encrypt: a wide kernel decrypts in a tenth of the MAC's time.
static const struct moray_dual_kernel duals[] = {
#if defined __x86_64__
    {
        .name = "twofish-avx512-dual-ct",
        .isa = MORAY_ISA_AVX512,
        .needs = AVX512_VBMI | MORAY_CPU_SSSE3,
        .layout = &ct_for_vpermi2b,
        .cbc_and_mac = {moray_twofish_avx512_narrow_encrypt_and_mac},
    },
#endif
#if defined __x86_64__ || defined __i386__
    {
        .name = "twofish-avx2-dual-ct",
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2 | MORAY_CPU_SSSE3,
        .layout = &ct_rows_by_avx2,
        .cbc_and_mac = {moray_twofish_avx2_narrow_encrypt_and_mac},
    },
#endif
#if defined __x86_64__
    SLICED_DUAL_ROW(avx512, AVX512, AVX512_VBMI, for_vpermi2b),
    SLICED_DUAL_ROW(avx2, AVX2, AVX2, for_pshufb),
    DUAL_ROW(scalar, MORAY_ISA_SCALAR),
#elif defined __i386__
    DUAL_ROW(ppro, MORAY_ISA_SCALAR),
#endif
    DUAL_ROW(portable, MORAY_ISA_PORTABLE),
};

const struct moray_registry moray_twofish_registry = {kernels, COUNT(kernels), duals, COUNT(duals)};

#if defined __x86_64__ || defined __i386__
enum { COMPILED_SIZE = sizeof(struct twofish_compiled) };
#else
enum { COMPILED_SIZE = sizeof(struct twofish_schedule) };
#endif

size_t moray_twofish_schedules_size(unsigned wanted) {
    const bool tables = wanted & MORAY_VARIABLE_TIME;
    switch (wanted & MORAY_KEYING_OPTIONS) {
        case MORAY_KEYING_COMPILED:
            return COMPILED_SIZE;
        case MORAY_KEYING_FULL:
            return sizeof(struct twofish_schedule);
        case MORAY_KEYING_PARTIAL:
            return sizeof(struct twofish_partial);
        case MORAY_KEYING_MINIMAL:
            return sizeof(struct twofish_minimal);
        case MORAY_KEYING_ZERO:
            return tables ? sizeof(struct twofish_zero) : sizeof(struct twofish_ct);
        case MORAY_KEYING_ON_THE_FLY:
            return sizeof(struct twofish_on_the_fly);
        default:
            return (tables ? sizeof(struct twofish_schedule) : sizeof(struct twofish_ct)) +
                   TWOFISH_SBOXES_SIZE;
    }
}
