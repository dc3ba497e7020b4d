// The raw layer runs the usual modes, on a key that borrows the caller's schedule.
#include "choice.h"
#include "modes/blocks.h"
#include "modes/ctr.h"
#include "modes/slots.h"

// Schedules on the stack are aligned to the widest vector, in bits, and no more: 32-bit code is
// close to the limit on stack.
enum { VECTOR_BITS = sizeof(void *) == 8 ? 512 : 256 };

typedef void moray_mode_fn(const moray_key *key, enum moray_direction direction, uint8_t chain[16],
                           uint8_t *out, const uint8_t *in, size_t len);

static const struct choice *choice_of(const moray_raw *raw) { return (const struct choice *)raw; }

void moray_raw_set_key(const moray_raw *raw, void *schedule, const uint8_t *bytes, size_t len) {
    const struct choice *choice = choice_of(raw);
    choice->plan.expand(schedule, bytes, len, NULL);
    if (choice->plan.derive) {
        choice->plan.derive((uint8_t *)schedule + choice->plan.derived_at, schedule);
    }
}

// In place, as copying a header that was just written in pieces would stall a short call.
static ALWAYS_INLINE void borrow(struct moray_borrowed_key *borrowed,
                                 const struct moray_ladder *ladder, const void *plain,
                                 const void *derived) {
    borrowed->key.tag = MORAY_KEY_BORROWS;
    borrowed->key.size = sizeof *borrowed;
    borrowed->key.ladder = *ladder;
    borrowed->plain = plain;
    borrowed->derived = derived;
}

static ALWAYS_INLINE void borrow_held(struct moray_borrowed_key *borrowed,
                                      const struct choice *choice, const uint8_t *schedule) {
    borrow(borrowed, &choice->held, schedule, schedule + choice->last_offset);
}

// Twofish's kernels have the larger frames and Serpent the larger layout, so a buffer that suited
// both would pass the limit on stack.
static NEVER_INLINE void run_wide(const struct choice *choice, const void *schedule,
                                  moray_mode_fn *mode, enum moray_direction direction,
                                  uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t len) {
    void *derived = __builtin_alloca_with_align(choice->wide_size, VECTOR_BITS);
    choice->derive_wide(derived, schedule);
    struct moray_borrowed_key borrowed;
    borrow(&borrowed, &choice->wide, schedule, derived);
    mode(&borrowed.key, direction, chain, out, in, len);
    wipe(derived, choice->wide_size);
}

static ALWAYS_INLINE void run(const moray_raw *raw, const void *schedule, moray_mode_fn *mode,
                              enum moray_direction direction, uint8_t chain[16], uint8_t *out,
                              const uint8_t *in, size_t len) {
    const struct choice *choice = choice_of(raw);
    if (len >= choice->derive_from) {
        run_wide(choice, schedule, mode, direction, chain, out, in, len);
    } else {
        struct moray_borrowed_key borrowed;
        borrow_held(&borrowed, choice, schedule);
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

// Each mode, on a schedule that needs no conversion -----------------------------------------------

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
    struct moray_borrowed_key borrowed;
    borrow_held(&borrowed, choice_of(raw), schedule);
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
    uint8_t *schedule = __builtin_alloca_with_align(choice->held_size, VECTOR_BITS);
    choice->convert(schedule + choice->last_offset, standard);
    mode(raw, schedule, chain, out, in, len);
    wipe(schedule, choice->held_size);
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

void moray_raw_xts_with(moray_raw_blocks_fn *crypt, const void *context, uint8_t mask[16],
                        uint8_t *out, const uint8_t *in, size_t len) {
    uint8_t masks[CHUNK];
    for (size_t at = 0; at < len; at += CHUNK) {
        const size_t count = min_size(len - at, CHUNK);
        moray_xts_masks(masks, mask, count);
        moray_xor(out + at, in + at, masks, count);
        crypt(context, count, out + at, out + at);
        moray_xor(out + at, out + at, masks, count);
    }
    wipe(masks, min_size(len, CHUNK));
}
