#include "key.h"

#include "bytes.h"

enum {
    KEYING_OPTIONS = MORAY_KEYING_COMPILED | MORAY_KEYING_FULL | MORAY_KEYING_PARTIAL |
                     MORAY_KEYING_MINIMAL | MORAY_KEYING_ZERO | MORAY_KEYING_ON_THE_FLY,
    RESERVED_FLAGS = KEYING_OPTIONS | MORAY_CONSTANT_TIME
};

_Static_assert(MORAY_MAX_ISA_AVX512 == MORAY_ISA_AVX512 << MORAY_ISA_SHIFT,
               "a cap holds its level");

static unsigned isa_cap(unsigned flags) { return (flags & MORAY_ISA_FIELD) >> MORAY_ISA_SHIFT; }

static moray_status check_cipher_and_flags(moray_cipher cipher, unsigned flags) {
    const unsigned keying = flags & KEYING_OPTIONS;
    if (cipher == MORAY_SERPENT_REVERSED) {
        return MORAY_ERROR_UNSUPPORTED_CIPHER;
    }
    if (cipher != MORAY_TWOFISH && cipher != MORAY_SERPENT) {
        return MORAY_ERROR_UNKNOWN_CIPHER;
    }
    if (flags & ~(unsigned)(RESERVED_FLAGS | MORAY_ISA_FIELD) ||
        isa_cap(flags) > MORAY_ISA_HIGHEST) {
        return MORAY_ERROR_UNKNOWN_FLAG;
    }
    if (keying & (keying - 1)) {
        return MORAY_ERROR_TWO_KEYING_OPTIONS;
    }
    return flags & RESERVED_FLAGS ? MORAY_ERROR_UNSUPPORTED_FLAG : MORAY_OK;
}

moray_status moray_check_key_arguments(moray_cipher cipher, const uint8_t *bytes, size_t len,
                                       unsigned flags) {
    if (len == 0 || len > MORAY_MAX_KEY_BYTES) {
        return MORAY_ERROR_KEY_LENGTH;
    }
    return bytes ? check_cipher_and_flags(cipher, flags) : MORAY_ERROR_NULL_POINTER;
}

// Room for any of the cipher's kernels, so that a size that works on one CPU works on all.
static size_t object_size(moray_cipher cipher) {
    size_t largest = 0;
    for (size_t index = 0; index < moray_kernel_count; index++) {
        const struct moray_layout *layout = moray_kernels[index].layout;
        const size_t end = moray_layout_offset(layout) + layout->size;
        if (moray_kernels[index].cipher == cipher && end > largest) {
            largest = end;
        }
    }
    return sizeof(moray_key) + largest;
}

size_t moray_key_size(moray_cipher cipher, unsigned flags) {
    return check_cipher_and_flags(cipher, flags) == MORAY_OK ? object_size(cipher) : 0;
}

struct moray_ladder moray_ladder_for_key(moray_cipher cipher, unsigned flags) {
    struct moray_cpu cpu = moray_this_cpu();
    if (isa_cap(flags) != 0 && isa_cap(flags) < cpu.max_isa) {
        cpu.max_isa = (enum moray_isa)isa_cap(flags);
    }
    return moray_choose_ladder(cipher, cpu.traits, cpu.max_isa);
}

void moray_key_set(moray_key *key, struct moray_ladder ladder, const uint8_t *bytes, size_t len) {
    const struct moray_kernel *widest = &moray_kernels[ladder.rungs[0]];
    uint8_t *plain = (uint8_t *)(key + 1);
    moray_plain_layout(widest->layout)->expand(plain, bytes, len);
    if (widest->layout->derive) {
        widest->layout->derive(plain + moray_layout_offset(widest->layout), plain);
    }
    *key = (moray_key){MORAY_KEY_MAGIC, (uint32_t)object_size(widest->cipher), ladder};
}

moray_status moray_key_init(moray_key *key, size_t size, moray_cipher cipher, const uint8_t *bytes,
                            size_t len, unsigned flags) {
    const moray_status status =
        key ? moray_check_key_arguments(cipher, bytes, len, flags) : MORAY_ERROR_NULL_POINTER;
    if (status != MORAY_OK) {
        return status;
    }
    if (size < object_size(cipher)) {
        return MORAY_ERROR_KEY_STORAGE_SIZE;
    }
    if ((uintptr_t)key % MORAY_KEY_ALIGNMENT != 0) {
        return MORAY_ERROR_KEY_STORAGE_ALIGNMENT;
    }
    moray_key_set(key, moray_ladder_for_key(cipher, flags), bytes, len);
    return MORAY_OK;
}

void moray_key_wipe(moray_key *key) {
    if (moray_check_key(key) == MORAY_OK) {
        wipe(key, key->size);
    }
}

const char *moray_key_kernel(const moray_key *key) {
    return moray_check_key(key) == MORAY_OK ? moray_widest(key)->name : NULL;
}

int moray_key_is_constant_time(const moray_key *key) {
    if (moray_check_key(key) != MORAY_OK) {
        return 0;
    }
    for (size_t rung = 0; rung < key->ladder.count; rung++) {
        const struct moray_kernel *kernel = moray_rung(key, rung);
        if (!kernel->constant_time || !kernel->layout->constant_time ||
            !moray_plain_layout(kernel->layout)->constant_time) {
            return 0;
        }
    }
    return 1;
}
