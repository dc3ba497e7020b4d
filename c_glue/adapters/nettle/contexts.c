#include "contexts.h"

#include <nettle/serpent.h>
#include <nettle/twofish.h>

#include "key/key.h"
#include "schedules/serpent.h"
#include "schedules/twofish.h"

_Static_assert(offsetof(struct twofish_ctx, s_box) == offsetof(struct twofish_schedule, tables),
               "Nettle's Twofish has full keying");

// The i386 kernels interleave full keying's tables, where the portable ones keep Nettle's order.
#ifdef __i386__
enum { NETTLES_TABLES = MORAY_VARIABLE_TIME | MORAY_MAX_ISA_PORTABLE };
#else
enum { NETTLES_TABLES = MORAY_VARIABLE_TIME };
#endif

// Optimised, the conversions keep to registers.
#ifdef __OPTIMIZE__
enum { STACK_DEPTH = 192 };
#else
enum { STACK_DEPTH = 1024 };
#endif

static NEVER_INLINE void store_subkeys(struct serpent_schedule *schedule,
                                       const struct serpent_ctx *ctx) {
    // S(0) of S3, S2, S1 and so on, as the key schedule takes them.
    static const uint8_t at_zero[8] = {0, 8, 15, 3, 1, 7, 15, 1};
#pragma GCC unroll 33
    for (size_t index = 0; index <= SERPENT_ROUNDS; index++) {
        uint32_t x[4];
#pragma GCC unroll 4
        for (size_t word = 0; word < 4; word++) {
            x[word] = ctx->keys[index][word] ^ (at_zero[index % 8] >> word & 1 ? UINT32_MAX : 0);
        }
        serpent_store_subkey(schedule, index, x);
    }
}

static void convert_serpent(void *schedule, const void *ctx) {
    store_subkeys(schedule, ctx);
    erase_traces(STACK_DEPTH);
}

#ifdef __x86_64__

typedef uint32_t subkey_pair __attribute__((vector_size(32), aligned(4), may_alias));

// What a context of zeros converts to. Any other adds its own rotated words to this.
static struct serpent_schedule corrections;

static NEVER_INLINE __attribute__((target("avx2"))) void store_pairs(
    struct serpent_schedule *schedule, const struct serpent_ctx *ctx) {
    const subkey_pair first = {0, 0, 0, 0, 5, 0, 22, 0};
    const subkey_pair inner = {5, 0, 22, 0, 5, 0, 22, 0};
    xor_block((uint8_t *)schedule->subkeys[SERPENT_ROUNDS],
              (const uint8_t *)ctx->keys[SERPENT_ROUNDS],
              (const uint8_t *)corrections.subkeys[SERPENT_ROUNDS]);
#pragma GCC unroll 16
    for (size_t index = 0; index < SERPENT_ROUNDS; index += 2) {
        const subkey_pair counts = index == 0 ? first : inner;
        const subkey_pair x = *(const subkey_pair *)ctx->keys[index];
        *(subkey_pair *)schedule->subkeys[index] =
            (x >> counts | x << (-counts & 31)) ^ *(const subkey_pair *)corrections.subkeys[index];
    }
}

static void convert_serpent_by_avx2(void *schedule, const void *ctx) {
    store_pairs(schedule, ctx);
    erase_traces(STACK_DEPTH);
}

#endif

static void choose_serpent(struct moray_nettle_contexts *contexts) {
    struct moray_nettle_reader *reader = &contexts->serpent;
    moray_raw_choose(&reader->raw, MORAY_SERPENT, 0);
    reader->convert = convert_serpent;
    reader->size = sizeof(struct serpent_schedule);
    uint8_t *left = contexts->left_to_nettle;
    left[MORAY_ENCRYPT] = left[MORAY_DECRYPT] = 1 << 1;
#ifdef __x86_64__
    const struct moray_ladder ladder = moray_ladder_for_key(MORAY_SERPENT, 0);
    const enum moray_isa isa = moray_ladder_rung(&ladder, 0)->isa;
    if (isa >= MORAY_ISA_AVX2) {
        store_subkeys(&corrections, &(const struct serpent_ctx){{{0}}});
        reader->convert = convert_serpent_by_avx2;
        left[MORAY_ENCRYPT] = left[MORAY_DECRYPT] = 0;
    } else {
        left[MORAY_ENCRYPT] = left[MORAY_DECRYPT] = 0xff;
    }
#endif
}

// Where a key with tables and a constant-time one can share their widest kernel, they share the
// form of their S-boxes. Writing the tables, and deriving those from them, are then constant-time
// too.
static bool choose_constant_time(struct moray_nettle_reader *reader) {
    const struct moray_ladder tables = moray_choose_ladder(
        MORAY_TWOFISH, MORAY_KEYING_DEFAULT | MORAY_VARIABLE_TIME,
        moray_this_cpu().traits & ~(uint32_t)MORAY_CPU_SPLITS_256,
        (enum moray_isa)moray_ladder_for_key(MORAY_TWOFISH, NETTLES_TABLES).max_isa);
    const struct moray_ladder careful = moray_ladder_for_key(MORAY_TWOFISH, 0);
    const struct moray_layout *sboxes = moray_ladder_layout(&careful);
    moray_raw_choose(&reader->raw, MORAY_TWOFISH, 0);
    reader->convert = moray_ladder_layout(&tables)->derive;
    reader->offset = moray_layout_offset(sboxes);
    reader->size = reader->offset + sboxes->size;
    return reader->convert && moray_ladder_rung(&tables, 0)->ecb[MORAY_ENCRYPT] ==
                                  moray_ladder_rung(&careful, 0)->ecb[MORAY_ENCRYPT];
}

void moray_nettle_choose(struct moray_nettle_contexts *contexts) {
    *contexts = (struct moray_nettle_contexts){0};
    choose_serpent(contexts);
    moray_raw_choose(&contexts->twofish_writer, MORAY_TWOFISH, NETTLES_TABLES);
    if (moray_this_cpu().variable_time) {
        contexts->twofish.raw = contexts->twofish_writer;
    } else {
        contexts->leaves_twofish = !choose_constant_time(&contexts->twofish);
    }
}
