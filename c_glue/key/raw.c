// The raw layer runs the usual modes, on a key that borrows the caller's schedule.
//
// A schedule holds the plain layout, and the derived one too if both fit, as they do in
// constant-time Twofish. Otherwise a long call derives it on the stack, and a short one keeps to
// the kernels that need none. A standard schedule is first converted to that, on the stack.
#include "key.h"
#include "modes/blocks.h"
#include "modes/ctr.h"
#include "modes/slots.h"
#include "moray_raw.h"
#include "schedules/serpent_standard.h"

// Deriving and wiping take about as long as two blocks, which the wide kernels win back from here.
#define DERIVE_FROM (16 * BLOCK)

enum { CACHE_LINE_BITS = 512 };

typedef void moray_mode_fn(const moray_key *key, enum moray_direction direction, uint8_t chain[16],
                           uint8_t *out, const uint8_t *in, size_t len);

struct __attribute__((may_alias)) choice {
    moray_blocks_fn *one_block[2];   // by direction
    size_t one_block_offset;         // of what those read, in the schedule
    size_t derive_from;              // the shortest call that takes `wide`
    struct moray_writers writers;    // of the caller's schedule
    moray_derive_fn *convert;        // from a standard schedule to what `held` reads, or NULL
    uint32_t held_offset, held_end;  // of what `held` reads, in the schedule
    const struct moray_layout *wide_layout;
    struct moray_ladder held;  // reads only the schedule
    struct moray_ladder wide;
};

_Static_assert(sizeof(struct choice) <= sizeof(moray_raw), "the ABI fixes moray_raw's size");

static const struct choice *choice_of(const moray_raw *raw) { return (const struct choice *)raw; }

static struct choice choose(moray_cipher cipher, unsigned flags) {
    const size_t room = cipher == MORAY_TWOFISH ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE;
    struct choice choice = {.derive_from = SIZE_MAX};
    choice.wide = choice.held = moray_ladder_for_key(cipher, flags);
    const struct moray_layout *held_layout = choice.wide_layout = moray_ladder_layout(&choice.wide);
    if (moray_layout_offset(choice.wide_layout) + choice.wide_layout->size > room) {
        choice.held = moray_ladder_for_key(cipher, flags | MORAY_UNDERIVED);
        held_layout = moray_ladder_layout(&choice.held);
        if (held_layout == moray_plain_layout(choice.wide_layout)) {
            choice.derive_from = DERIVE_FROM;
        }
    }
    choice.held_offset = (uint32_t)moray_layout_offset(held_layout);
    choice.held_end = choice.held_offset + (uint32_t)held_layout->size;
    choice.writers =
        moray_choose_writers(held_layout, moray_this_cpu().traits, choice.held.max_isa);
    const struct moray_kernel *narrowest = moray_ladder_rung(&choice.held, choice.held.count - 1U);
    choice.one_block[MORAY_ENCRYPT] = narrowest->ecb[MORAY_ENCRYPT];
    choice.one_block[MORAY_DECRYPT] = narrowest->ecb[MORAY_DECRYPT];
    choice.one_block_offset = moray_layout_offset(narrowest->layout);
    return choice;
}

static struct choice choose_standard_serpent(unsigned flags) {
    struct choice choice = choose(MORAY_SERPENT, flags);
    choice.writers.derive = moray_serpent_to_standard;
    choice.convert = moray_serpent_from_standard;
#if AVX2_IN_C && defined __x86_64__
    if (moray_ladder_rung(&choice.wide, 0)->isa >= MORAY_ISA_AVX2) {
        choice.convert = moray_serpent_from_standard_by_avx2;
    }
#endif
    return choice;
}

// Twofish's standard schedule is that of full keying. Where its widest kernel is also that of a
// constant-time key, the two derive the same S-boxes, and both writing the tables and deriving from
// them are constant-time. Other constant-time kernels need words of the key that the tables lack.
static moray_status choose_standard_twofish(struct choice *choice, unsigned flags) {
    unsigned with_tables = (flags & MORAY_ISA_FIELD) | MORAY_VARIABLE_TIME;
#ifdef __i386__  // its other kernels interleave the tables
    with_tables = MORAY_MAX_ISA_PORTABLE | MORAY_VARIABLE_TIME;
#endif
    const struct moray_cpu cpu = moray_this_cpu();
    const struct choice tables = choose(MORAY_TWOFISH, with_tables);
    if (moray_wanted_by(MORAY_TWOFISH, flags, cpu.variable_time) & MORAY_VARIABLE_TIME) {
        *choice = tables;
        return MORAY_OK;
    }
    const struct moray_ladder sliced =
        moray_choose_ladder(MORAY_TWOFISH, MORAY_KEYING_DEFAULT | MORAY_VARIABLE_TIME,
                            cpu.traits & ~(uint32_t)MORAY_CPU_SPLITS_256, tables.wide.max_isa);
    struct choice careful = choose(MORAY_TWOFISH, flags);
    careful.writers = tables.writers;
    careful.convert = moray_ladder_layout(&sliced)->derive;
    if (!careful.convert || moray_ladder_rung(&sliced, 0)->ecb[MORAY_ENCRYPT] !=
                                moray_ladder_rung(&careful.wide, 0)->ecb[MORAY_ENCRYPT]) {
        return MORAY_ERROR_UNSUPPORTED_FLAG;
    }
    *choice = careful;
    return MORAY_OK;
}

moray_status moray_raw_choose(moray_raw *raw, moray_cipher cipher, unsigned flags) {
    if (!raw) {
        return MORAY_ERROR_NULL_POINTER;
    }
    if (cipher == MORAY_SERPENT_REVERSED) {
        return MORAY_ERROR_UNSUPPORTED_CIPHER;
    }
    const bool standard = flags & MORAY_RAW_STANDARD_SCHEDULE;
    flags &= ~(unsigned)MORAY_RAW_STANDARD_SCHEDULE;
    const uint8_t any_key = 0;
    const moray_status status =
        moray_check_key_request(&(struct moray_key_request){cipher, &any_key, 1, flags, NULL});
    if (status != MORAY_OK) {
        return status;
    }
    if (flags & MORAY_KEYING_OPTIONS) {
        return MORAY_ERROR_UNSUPPORTED_FLAG;
    }
    if (standard && cipher == MORAY_TWOFISH) {
        return choose_standard_twofish((struct choice *)raw, flags);
    }
    *(struct choice *)raw = standard ? choose_standard_serpent(flags) : choose(cipher, flags);
    return MORAY_OK;
}

void moray_raw_set_key(const moray_raw *raw, void *schedule, const uint8_t *bytes, size_t len) {
    const struct choice *choice = choice_of(raw);
    choice->writers.expand(schedule, bytes, len, NULL);
    if (choice->writers.derive) {
        choice->writers.derive((uint8_t *)schedule + choice->held_offset, schedule);
    }
}

static ALWAYS_INLINE struct moray_borrowed_key borrow(const struct choice *choice,
                                                      const uint8_t *schedule) {
    return (struct moray_borrowed_key){.key = {.ladder = choice->held},
                                       .plain = schedule,
                                       .derived = schedule + choice->held_offset};
}

// Twofish's kernels have the larger frames and Serpent the larger layout, so a buffer that suited
// both would pass the limit on stack.
static NEVER_INLINE void run_wide(const struct choice *choice, const void *schedule,
                                  moray_mode_fn *mode, enum moray_direction direction,
                                  uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t len) {
    const struct moray_layout *layout = choice->wide_layout;
    void *derived = __builtin_alloca_with_align(layout->size, CACHE_LINE_BITS);
    layout->derive(derived, schedule);
    const struct moray_borrowed_key borrowed = {{.ladder = choice->wide}, schedule, derived};
    mode(&borrowed.key, direction, chain, out, in, len);
    wipe(derived, layout->size);
}

static ALWAYS_INLINE void run(const moray_raw *raw, const void *schedule, moray_mode_fn *mode,
                              enum moray_direction direction, uint8_t chain[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    const struct choice *choice = choice_of(raw);
    if (len >= choice->derive_from) {
        run_wide(choice, schedule, mode, direction, chain, out, in, len);
    } else {
        const struct moray_borrowed_key borrowed = borrow(choice, schedule);
        mode(&borrowed.key, direction, chain, out, in, len);
    }
}

static void ecb(const moray_key *key, enum moray_direction direction, uint8_t chain[16],
                uint8_t *out, const uint8_t *in, size_t len) {
    (void)chain;
    moray_step_down_ladder(key, direction, out, in, len);
}

static NEVER_INLINE void run_ecb(const moray_raw *raw, const void *schedule, uint8_t *out,
                                 const uint8_t *in, size_t len, enum moray_direction direction) {
    run(raw, schedule, ecb, direction, NULL, out, in, len);
}

// Hosts build most modes from single blocks, so one of those is a bare jump to the kernel.
static ALWAYS_INLINE void crypt_blocks(const moray_raw *raw, const uint8_t *schedule,
                                       enum moray_direction direction, uint8_t *out,
                                       const uint8_t *in, size_t len) {
    const struct choice *choice = choice_of(raw);
    if (len == BLOCK) {
        choice->one_block[direction](schedule + choice->one_block_offset, out, in, 1);
    } else {
        run_ecb(raw, schedule, out, in, len, direction);
    }
}

// Each mode, on a schedule that needs no conversion
// ------------------------------------------------

typedef void raw_mode_fn(const moray_raw *raw, const void *schedule, uint8_t chain[16],
                         uint8_t *out, const uint8_t *in, size_t len);

static inline void raw_ecb_encrypt(const moray_raw *raw, const void *schedule, uint8_t unused[16],
                                   uint8_t *out, const uint8_t *in, size_t len) {
    (void)unused;
    crypt_blocks(raw, schedule, MORAY_ENCRYPT, out, in, len);
}

static inline void raw_ecb_decrypt(const moray_raw *raw, const void *schedule, uint8_t unused[16],
                                   uint8_t *out, const uint8_t *in, size_t len) {
    (void)unused;
    crypt_blocks(raw, schedule, MORAY_DECRYPT, out, in, len);
}

static void raw_cbc_encrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16],
                            uint8_t *out, const uint8_t *in, size_t len) {
    const struct moray_borrowed_key borrowed = borrow(choice_of(raw), schedule);
    moray_cbc_encrypt_unchecked(&borrowed.key, iv, out, in, len);
}

static void cbc_decrypt(const moray_key *key, enum moray_direction direction, uint8_t iv[16],
                        uint8_t *out, const uint8_t *in, size_t len) {
    (void)direction;
    moray_cbc_decrypt_unchecked(key, iv, out, in, len);
}

static void raw_cbc_decrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16],
                            uint8_t *out, const uint8_t *in, size_t len) {
    if (len != BLOCK) {
        run(raw, schedule, cbc_decrypt, MORAY_DECRYPT, iv, out, in, len);
        return;
    }
    const struct choice *choice = choice_of(raw);
    moray_cbc_decrypt_block(choice->one_block[MORAY_DECRYPT],
                            (const uint8_t *)schedule + choice->one_block_offset, iv, out, in);
}

static void raw_cfb_decrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16],
                            uint8_t *out, const uint8_t *in, size_t len) {
    if (len != BLOCK) {
        run(raw, schedule, moray_cfb_unchecked, MORAY_DECRYPT, iv, out, in, len);
        return;
    }
    uint8_t keystream[BLOCK];
    crypt_blocks(raw, schedule, MORAY_ENCRYPT, keystream, iv, BLOCK);
    moray_copy_block(iv, in);
    moray_xor(out, in, keystream, BLOCK);
    wipe(keystream, sizeof keystream);
}

static void ctr(const moray_key *key, enum moray_direction direction, uint8_t counter[16],
                uint8_t *out, const uint8_t *in, size_t len) {
    (void)direction;
    moray_ctr_unchecked(key, counter, out, in, len);
}

static void raw_ctr(const moray_raw *raw, const void *schedule, uint8_t counter[16], uint8_t *out,
                    const uint8_t *in, size_t len) {
    run(raw, schedule, ctr, MORAY_ENCRYPT, counter, out, in, len);
}

static void ctr_le64(const moray_key *key, enum moray_direction direction, uint8_t counter[16],
                     uint8_t *out, const uint8_t *in, size_t len) {
    (void)direction;
    moray_ctr_le64_unchecked(key, counter, out, in, len);
}

static void raw_ctr_le64(const moray_raw *raw, const void *schedule, uint8_t counter[16],
                         uint8_t *out, const uint8_t *in, size_t len) {
    run(raw, schedule, ctr_le64, MORAY_ENCRYPT, counter, out, in, len);
}

static ALWAYS_INLINE void xts(const moray_raw *raw, const void *schedule,
                              enum moray_direction direction, uint8_t mask[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    if (len != BLOCK) {
        run(raw, schedule, moray_xts_unit_unchecked, direction, mask, out, in, len);
        return;
    }
    uint8_t used[BLOCK];
    moray_xor(out, in, mask, BLOCK);
    crypt_blocks(raw, schedule, direction, out, out, BLOCK);
    moray_xts_masks(used, mask, BLOCK);
    moray_xor(out, out, used, BLOCK);
    wipe(used, sizeof used);
}

static void raw_xts_encrypt(const moray_raw *raw, const void *schedule, uint8_t mask[16],
                            uint8_t *out, const uint8_t *in, size_t len) {
    xts(raw, schedule, MORAY_ENCRYPT, mask, out, in, len);
}

static void raw_xts_decrypt(const moray_raw *raw, const void *schedule, uint8_t mask[16],
                            uint8_t *out, const uint8_t *in, size_t len) {
    xts(raw, schedule, MORAY_DECRYPT, mask, out, in, len);
}

// The public calls, on any schedule ---------------------------------------------------------------

static ALWAYS_INLINE void convert_and_call(raw_mode_fn *mode, const moray_raw *raw,
                                           const void *standard, uint8_t chain[16], uint8_t *out,
                                           const uint8_t *in, size_t len) {
    const struct choice *choice = choice_of(raw);
    uint8_t *schedule = __builtin_alloca_with_align(choice->held_end, CACHE_LINE_BITS);
    choice->convert(schedule + choice->held_offset, standard);
    mode(raw, schedule, chain, out, in, len);
    wipe(schedule, choice->held_end);
}

// A function for each mode: sharing one would cost a short call a twentieth of its time.
#define CONVERTING(name, mode)                                                                   \
    static NEVER_INLINE void name(const moray_raw *raw, const void *standard, uint8_t chain[16], \
                                  uint8_t *out, const uint8_t *in, size_t len) {                 \
        convert_and_call(mode, raw, standard, chain, out, in, len);                              \
    }

CONVERTING(standard_ecb_encrypt, raw_ecb_encrypt)
CONVERTING(standard_ecb_decrypt, raw_ecb_decrypt)
CONVERTING(standard_cbc_encrypt, raw_cbc_encrypt)
CONVERTING(standard_cbc_decrypt, raw_cbc_decrypt)
CONVERTING(standard_cfb_decrypt, raw_cfb_decrypt)
CONVERTING(standard_ctr, raw_ctr)
CONVERTING(standard_ctr_le64, raw_ctr_le64)
CONVERTING(standard_xts_encrypt, raw_xts_encrypt)
CONVERTING(standard_xts_decrypt, raw_xts_decrypt)

static bool converts(const moray_raw *raw) { return choice_of(raw)->convert; }

void moray_raw_ecb_encrypt(const moray_raw *raw, const void *schedule, uint8_t *out,
                           const uint8_t *in, size_t len) {
    (converts(raw) ? standard_ecb_encrypt : raw_ecb_encrypt)(raw, schedule, NULL, out, in, len);
}

void moray_raw_ecb_decrypt(const moray_raw *raw, const void *schedule, uint8_t *out,
                           const uint8_t *in, size_t len) {
    (converts(raw) ? standard_ecb_decrypt : raw_ecb_decrypt)(raw, schedule, NULL, out, in, len);
}

void moray_raw_cbc_encrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16], uint8_t *out,
                           const uint8_t *in, size_t len) {
    (converts(raw) ? standard_cbc_encrypt : raw_cbc_encrypt)(raw, schedule, iv, out, in, len);
}

void moray_raw_cbc_decrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16], uint8_t *out,
                           const uint8_t *in, size_t len) {
    (converts(raw) ? standard_cbc_decrypt : raw_cbc_decrypt)(raw, schedule, iv, out, in, len);
}

void moray_raw_cfb_decrypt(const moray_raw *raw, const void *schedule, uint8_t iv[16], uint8_t *out,
                           const uint8_t *in, size_t len) {
    (converts(raw) ? standard_cfb_decrypt : raw_cfb_decrypt)(raw, schedule, iv, out, in, len);
}

void moray_raw_ctr(const moray_raw *raw, const void *schedule, uint8_t counter[16], uint8_t *out,
                   const uint8_t *in, size_t len) {
    (converts(raw) ? standard_ctr : raw_ctr)(raw, schedule, counter, out, in, len);
}

void moray_raw_ctr_le64(const moray_raw *raw, const void *schedule, uint8_t counter[16],
                        uint8_t *out, const uint8_t *in, size_t len) {
    (converts(raw) ? standard_ctr_le64 : raw_ctr_le64)(raw, schedule, counter, out, in, len);
}

void moray_raw_xts_encrypt(const moray_raw *raw, const void *schedule, uint8_t mask[16],
                           uint8_t *out, const uint8_t *in, size_t len) {
    (converts(raw) ? standard_xts_encrypt : raw_xts_encrypt)(raw, schedule, mask, out, in, len);
}

void moray_raw_xts_decrypt(const moray_raw *raw, const void *schedule, uint8_t mask[16],
                           uint8_t *out, const uint8_t *in, size_t len) {
    (converts(raw) ? standard_xts_decrypt : raw_xts_decrypt)(raw, schedule, mask, out, in, len);
}

void moray_raw_xts_with(void (*crypt)(void *context, uint8_t *blocks, size_t len), void *context,
                        uint8_t mask[16], uint8_t *out, const uint8_t *in, size_t len) {
    uint8_t masks[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        moray_xts_masks(masks, mask, count);
        moray_xor(out + at, in + at, masks, count);
        crypt(context, out + at, count);
        moray_xor(out + at, out + at, masks, count);
    }
    wipe(masks, min_size(len, CHUNK));
}
