#include "registry.h"

#include "portable/kernels.h"
#include "schedules/serpent.h"
#include "schedules/twofish.h"

static const struct moray_layout twofish_plain = {
    .size = sizeof(struct twofish_schedule),
    .expand = moray_twofish_expand,
};

static const struct moray_layout serpent_plain = {
    .size = sizeof(struct serpent_schedule),
    .constant_time = true,
    .expand = moray_serpent_expand,
};

#define ECB(prefix) .ecb = {prefix##_encrypt, prefix##_decrypt}

#ifdef __x86_64__

#define DECLARE_ECB(prefix) moray_blocks_fn prefix##_encrypt, prefix##_decrypt

// The entry points that asm/x86_64/wide_modes.inc gives a kernel.
#define DECLARE_WIDE_MODES(prefix) \
    DECLARE_ECB(prefix);           \
    moray_chained_fn prefix##_cbc_decrypt, prefix##_ctr, prefix##_xts_encrypt, prefix##_xts_decrypt
#define WIDE_MODES(prefix)                                                 \
    ECB(prefix), .cbc = {NULL, prefix##_cbc_decrypt}, .ctr = prefix##_ctr, \
                 .xts = {prefix##_xts_encrypt, prefix##_xts_decrypt}

DECLARE_WIDE_MODES(moray_twofish_avx2);
DECLARE_WIDE_MODES(moray_serpent_avx2);
DECLARE_ECB(moray_twofish_scalar_x4);
DECLARE_ECB(moray_serpent_scalar_x2);
DECLARE_ECB(moray_twofish_scalar);
DECLARE_ECB(moray_serpent_scalar);
moray_chained_fn moray_twofish_scalar_cbc_encrypt, moray_serpent_scalar_cbc_encrypt;
moray_derive_fn moray_twofish_avx2_derive, moray_serpent_avx2_derive;

// Each is described, and built, in its kernel's file.
static const struct moray_layout twofish_sliced = {
    .size = 1184,
    .constant_time = true,
    .plain = &twofish_plain,
    .derive = moray_twofish_avx2_derive,
};

static const struct moray_layout serpent_sliced = {
    .size = 4224,
    .constant_time = true,
    .plain = &serpent_plain,
    .derive = moray_serpent_avx2_derive,
};

#endif

const struct moray_kernel moray_kernels[] = {
#ifdef __x86_64__
    {
        .name = "twofish-avx2",
        .cipher = MORAY_TWOFISH,
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2,
        .slow_on = MORAY_CPU_SPLITS_256,
        .batch = 32,
        .pad_from = 18,
        .layout = &twofish_sliced,
        .constant_time = true,
        WIDE_MODES(moray_twofish_avx2),
    },
    {
        .name = "twofish-scalar-x4",
        .cipher = MORAY_TWOFISH,
        .isa = MORAY_ISA_SCALAR,
        .batch = 4,
        .pad_from = 3,
        .layout = &twofish_plain,
        ECB(moray_twofish_scalar_x4),
    },
    {
        .name = "twofish-scalar",
        .cipher = MORAY_TWOFISH,
        .isa = MORAY_ISA_SCALAR,
        .batch = 1,
        .layout = &twofish_plain,
        ECB(moray_twofish_scalar),
        .cbc = {moray_twofish_scalar_cbc_encrypt},
    },
    {
        .name = "serpent-avx2",
        .cipher = MORAY_SERPENT,
        .isa = MORAY_ISA_AVX2,
        .needs = MORAY_CPU_AVX2,
        .batch = 16,
        .pad_from = 3,
        .layout = &serpent_sliced,
        .constant_time = true,
        WIDE_MODES(moray_serpent_avx2),
    },
    {
        .name = "serpent-scalar-x2",
        .cipher = MORAY_SERPENT,
        .isa = MORAY_ISA_SCALAR,
        .batch = 2,
        .pad_from = 2,
        .layout = &serpent_plain,
        .constant_time = true,
        ECB(moray_serpent_scalar_x2),
    },
    {
        .name = "serpent-scalar",
        .cipher = MORAY_SERPENT,
        .isa = MORAY_ISA_SCALAR,
        .batch = 1,
        .layout = &serpent_plain,
        .constant_time = true,
        ECB(moray_serpent_scalar),
        .cbc = {moray_serpent_scalar_cbc_encrypt},
    },
#endif
    {
        .name = "twofish-portable",
        .cipher = MORAY_TWOFISH,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 1,
        .layout = &twofish_plain,
        ECB(moray_twofish_portable),
    },
    {
        .name = "serpent-portable",
        .cipher = MORAY_SERPENT,
        .isa = MORAY_ISA_PORTABLE,
        .batch = 1,
        .layout = &serpent_plain,
        .constant_time = true,
        ECB(moray_serpent_portable),
    },
};

const size_t moray_kernel_count = sizeof moray_kernels / sizeof moray_kernels[0];
