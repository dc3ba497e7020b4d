#include "schedules/serpent.h"

#include "portable/kernels.h"
#include "rows.h"

static const struct moray_layout plain = {
    .size = sizeof(struct serpent_schedule),
    .constant_time = true,
    .expand = moray_serpent_expand,
};

#if defined __x86_64__ || defined __i386__

DECLARE_WIDE_MODES(moray_serpent_avx2);
DECLARE_WIDE_MODES(moray_serpent_avx2_x8);
DECLARE_WIDE_MODES(moray_serpent_avx2_x4);
DECLARE_WIDE_MODES(moray_serpent_ssse3);
DECLARE_WIDE_MODES(moray_serpent_sse2_x4);
moray_many_keys_fn moray_serpent_avx2_cbc_many_keys, moray_serpent_sse2_x4_cbc_many_keys;
moray_derive_fn moray_serpent_avx2_derive, moray_serpent_ssse3_derive;
moray_expand_fn moray_serpent_x86_expand;

#ifdef __x86_64__
moray_expand_fn moray_serpent_avx512_expand, moray_serpent_avx2_expand;

static const struct moray_set_up set_ups[] = {
    SET_UP("serpent-avx512-set-up", AVX512, moray_serpent_avx512_expand),
    SET_UP("serpent-avx2-set-up", AVX2, moray_serpent_avx2_expand),
};
#endif

// The same bytes as `plain`, expanded in assembly.
static const struct moray_layout plain_x86 = {
    .size = sizeof(struct serpent_schedule),
    .constant_time = true,
    .expand = moray_serpent_x86_expand,
#ifdef __x86_64__
    SET_UPS(set_ups),
#endif
};

// Described in asm/serpent/vector/sliced.inc.
enum { SLICED_SIZE = 8 * sizeof(struct serpent_schedule) };
static const struct moray_layout sliced_by_avx2 = {
    .size = SLICED_SIZE,
    .constant_time = true,
    .plain = &plain_x86,
    .derive = moray_serpent_avx2_derive,
};
static const struct moray_layout sliced_by_ssse3 = {
    .size = SLICED_SIZE,
    .constant_time = true,
    .plain = &plain_x86,
    .derive = moray_serpent_ssse3_derive,
};

// The rest of the row of a kernel that has every fused mode.
#define VECTOR_KERNEL(prefix) \
    .keyings = MORAY_KEYING_DEFAULT, .constant_time = true, WIDE_MODES(prefix)

#define KEY_IN_EACH_LANE(prefix, count) .cbc_many_keys = prefix##_cbc_many_keys, .lanes = (count)

#endif

#ifdef __x86_64__

DECLARE_WIDE_MODES(moray_serpent_avx512);
DECLARE_LONG_BATCH_MODES(moray_serpent_avx512);
DECLARE_WIDE_MODES(moray_serpent_avx512_x32);
DECLARE_WIDE_MODES(moray_serpent_avx512_x16);
DECLARE_WIDE_MODES(moray_serpent_avx512_x8);
DECLARE_WIDE_MODES(moray_serpent_sse2_x8);
moray_many_keys_fn moray_serpent_avx512_cbc_many_keys, moray_serpent_sse2_x8_cbc_many_keys;
DECLARE_ECB(moray_serpent_scalar_x2);
DECLARE_SERIAL_MODES(moray_serpent_scalar);
DECLARE_SERIAL_MODES(moray_serpent_bmi);
DECLARE_SHADOWED_MODES(moray_serpent_avx512);
DECLARE_SHADOWED_MODES(moray_serpent_avx2);
DECLARE_SHADOWED_MODES(moray_serpent_ssse3);
moray_dual_fn moray_serpent_woven_bmi_encrypt_and_mac;
moray_dual_fn moray_serpent_woven_encrypt_and_mac, moray_serpent_scalar_encrypt_and_mac;

static const struct moray_dual_kernel duals[] = {
    {
        .name = "serpent-avx512-dual",
        .isa = MORAY_ISA_AVX512,
        .needs = MORAY_CPU_AVX512 | MORAY_CPU_BMI1,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_woven_bmi_encrypt_and_mac, NULL},
        .derived = &plain_x86,
        SHADOWED_MODES(moray_serpent_avx512),
    },
    {
        .name = "serpent-avx2-dual",
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2 | MORAY_CPU_BMI1,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_woven_bmi_encrypt_and_mac, NULL},
        .derived = &sliced_by_avx2,
        SHADOWED_MODES(moray_serpent_avx2),
    },
    {
        .name = "serpent-ssse3-dual",
        .isa = MORAY_ISA_SSSE3,
        .needs = MORAY_CPU_SSSE3,
        .slow_on = MORAY_CPU_SLOW_SHUFFLE,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_woven_encrypt_and_mac, NULL},
        .derived = &sliced_by_ssse3,
        SHADOWED_MODES(moray_serpent_ssse3),
    },
    {
        .name = "serpent-woven",
        .isa = MORAY_ISA_SSE2,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_woven_encrypt_and_mac, NULL},
    },
    {
        .name = "serpent-scalar-dual",
        .isa = MORAY_ISA_SCALAR,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_scalar_encrypt_and_mac, NULL},
    },
};

#elif defined __i386__

DECLARE_ECB(moray_serpent_mmx_x2);
DECLARE_SERIAL_MODES(moray_serpent_pentium);
DECLARE_SERIAL_MODES(moray_serpent_ppro);
moray_derive_fn moray_serpent_mmx_x2_derive;
moray_dual_fn moray_serpent_sse2_encrypt_and_mac, moray_serpent_mmx_encrypt_and_mac;

static const struct moray_layout paired = {
    .size = 2 * sizeof(struct serpent_schedule),
    .constant_time = true,
    .plain = &plain_x86,
    .derive = moray_serpent_mmx_x2_derive,
};

static const struct moray_dual_kernel duals[] = {
    {
        .name = "serpent-sse2",
        .isa = MORAY_ISA_SSE2,
        .needs = MORAY_CPU_SSE2,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_sse2_encrypt_and_mac, NULL},
    },
    {
        .name = "serpent-mmx",
        .isa = MORAY_ISA_MMX,
        .needs = MORAY_CPU_MMX,
        .layout = &plain_x86,
        .cbc_and_mac = {moray_serpent_mmx_encrypt_and_mac, NULL},
    },
};

#endif

#define AVX512_KERNEL(kernel, blocks)                                                            \
    .isa = MORAY_ISA_AVX512, .needs = MORAY_CPU_AVX512, .batch = (blocks), .layout = &plain_x86, \
    VECTOR_KERNEL(moray_serpent_##kernel)

static const struct moray_kernel kernels[] = {
#ifdef __x86_64__
    {
        .name = "serpent-avx512",
        AVX512_KERNEL(avx512, 64),
        LONG_BATCH_MODES(moray_serpent_avx512),
        .pad_from = 49,
    },
    {.name = "serpent-avx512-x32", AVX512_KERNEL(avx512_x32, 32), .pad_from = 17},
    {.name = "serpent-avx512-x16", AVX512_KERNEL(avx512_x16, 16), .pad_from = 9},
    {
        .name = "serpent-avx512-x8",
        AVX512_KERNEL(avx512_x8, 8),
        .pad_from = 2,
        KEY_IN_EACH_LANE(moray_serpent_avx512, 16),
    },
#endif
#if defined __x86_64__ || defined __i386__
    {
        .name = "serpent-avx2",
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2,
        .batch = 16,
        .pad_from = 9,
        .layout = &sliced_by_avx2,
        VECTOR_KERNEL(moray_serpent_avx2),
#ifdef __x86_64__
        KEY_IN_EACH_LANE(moray_serpent_avx2, 16),
#else
        KEY_IN_EACH_LANE(moray_serpent_avx2, 8),
#endif
    },
    {
        .name = "serpent-avx2-x8",
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2,
        .batch = 8,
        .pad_from = 5,
        .layout = &plain_x86,
        VECTOR_KERNEL(moray_serpent_avx2_x8),
#ifdef __x86_64__
        KEY_IN_EACH_LANE(moray_serpent_sse2_x8, 8),
#endif
    },
    {
        .name = "serpent-avx2-x4",
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2,
        .batch = 4,
        .pad_from = 2,
        .layout = &plain_x86,
        VECTOR_KERNEL(moray_serpent_avx2_x4),
        KEY_IN_EACH_LANE(moray_serpent_sse2_x4, 4),
    },
    {
        .name = "serpent-ssse3",
        .isa = MORAY_ISA_SSSE3,
        .needs = MORAY_CPU_SSSE3,
        .slow_on = MORAY_CPU_SLOW_SHUFFLE,
        .batch = 8,
        .pad_from = 5,
        .layout = &sliced_by_ssse3,
        VECTOR_KERNEL(moray_serpent_ssse3),
#ifdef __x86_64__
        KEY_IN_EACH_LANE(moray_serpent_sse2_x8, 8),
#endif
    },
#endif
#ifdef __x86_64__
    {
        .name = "serpent-sse2-x8",
        .isa = MORAY_ISA_SSE2,
        .needs = MORAY_CPU_SSE2,
        .batch = 8,
        .pad_from = 5,
        .layout = &plain_x86,
        VECTOR_KERNEL(moray_serpent_sse2_x8),
        KEY_IN_EACH_LANE(moray_serpent_sse2_x8, 8),
    },
    {
        .name = "serpent-sse2-x4",
        .isa = MORAY_ISA_SSE2,
        .needs = MORAY_CPU_SSE2,
        .batch = 4,
        .pad_from = 2,
        .layout = &plain_x86,
        VECTOR_KERNEL(moray_serpent_sse2_x4),
        KEY_IN_EACH_LANE(moray_serpent_sse2_x4, 4),
    },
    {
        .name = "serpent-scalar-x2",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_SCALAR,
        .batch = 2,
        .pad_from = 2,
        .layout = &plain_x86,
        .constant_time = true,
        ECB(moray_serpent_scalar_x2),
    },
    {
        .name = "serpent-bmi",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_BMI1,
        .layout = &plain_x86,
        .constant_time = true,
        SERIAL_MODES(moray_serpent_bmi),
    },
    {
        .name = "serpent-scalar",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_SCALAR,
        .layout = &plain_x86,
        .constant_time = true,
        SERIAL_MODES(moray_serpent_scalar),
    },
#elif defined __i386__
    {
        .name = "serpent-sse2-x4",
        .isa = MORAY_ISA_SSE2,
        .needs = MORAY_CPU_SSE2,
        .batch = 4,
        .pad_from = 2,
        .layout = &plain_x86,
        VECTOR_KERNEL(moray_serpent_sse2_x4),
        KEY_IN_EACH_LANE(moray_serpent_sse2_x4, 4),
    },
    {
        .name = "serpent-mmx-x2",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_MMX,
        .needs = MORAY_CPU_MMX,
        .batch = 2,
        .pad_from = 2,
        .layout = &paired,
        .constant_time = true,
        ECB(moray_serpent_mmx_x2),
    },
    {
        .name = "serpent-pentium",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_SCALAR,
        .slow_on = MORAY_CPU_AFTER_PENTIUM,
        .layout = &plain_x86,
        .constant_time = true,
        SERIAL_MODES(moray_serpent_pentium),
    },
    {
        .name = "serpent-ppro",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_SCALAR,
        .layout = &plain_x86,
        .constant_time = true,
        SERIAL_MODES(moray_serpent_ppro),
    },
#endif
#ifndef __i386__
    {
        .name = "serpent-portable-x8",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 8,
        .pad_from = 4,
        .layout = &plain,
        .constant_time = true,
        ECB(moray_serpent_portable_x8),
    },
#endif
    {
        .name = "serpent-portable",
        .keyings = MORAY_KEYING_DEFAULT,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 1,
        .layout = &plain,
        .constant_time = true,
        ECB(moray_serpent_portable),
    },
};

#if defined __x86_64__ || defined __i386__
const struct moray_registry moray_serpent_registry = {kernels, COUNT(kernels), duals, COUNT(duals)};

size_t moray_serpent_schedules_size(void) { return sizeof(struct serpent_schedule) + SLICED_SIZE; }
#else
const struct moray_registry moray_serpent_registry = {kernels, COUNT(kernels), NULL, 0};

size_t moray_serpent_schedules_size(void) { return sizeof(struct serpent_schedule); }
#endif
