// Chooses the raw layer's kernels, once for all of a host's keys.
#include "choice.h"

#include "base/bytes.h"
#include "schedules/serpent_standard.h"

// Deriving and wiping take about as long as two blocks, which the wide kernels win back from here.
#define DERIVE_FROM (16 * BLOCK)

static struct choice choose(moray_cipher cipher, unsigned flags) {
    const size_t room = cipher == MORAY_TWOFISH ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE;
    const struct moray_cpu cpu = moray_this_cpu();
    struct moray_wanted wanted = moray_wanted_by(cipher, flags, cpu);
    struct choice choice = {.derive_from = SIZE_MAX};
    moray_choose_ladder(&choice.wide, &wanted, cpu.traits);
    choice.held = choice.wide;
    if (moray_schedules_size(&choice.wide) > room) {
        wanted.plain_only = true;
        moray_choose_ladder(&choice.held, &wanted, cpu.traits);
        const struct moray_kernel *reader = moray_last_reader(&choice.wide);
        choice.derive_wide =
            moray_choose_derive(cipher, reader, moray_widest(&choice.held)->layout);
        choice.wide_size = reader->layout->size;
        choice.derive_from = choice.derive_wide ? DERIVE_FROM : SIZE_MAX;
    }
    choice.plan = moray_plan_set_up(&choice.held, cpu.traits);
    const struct moray_kernel *narrowest = moray_narrowest(&choice.held);
    choice.one_block[MORAY_ENCRYPT] = narrowest->ecb[MORAY_ENCRYPT];
    choice.one_block[MORAY_DECRYPT] = narrowest->ecb[MORAY_DECRYPT];
    choice.one_block_offset = moray_layout_offset(narrowest->layout, wanted.timing);
    choice.last_offset =
        moray_layout_offset(moray_last_reader(&choice.held)->layout, wanted.timing);
    choice.held_size = moray_schedules_size(&choice.held);
    return choice;
}

static struct choice choose_standard_serpent(unsigned flags) {
    struct choice choice = choose(MORAY_SERPENT, flags);
    choice.plan.derive = moray_serpent_to_standard;
    choice.plan.derived_at = 0;  // in place
    choice.convert = moray_serpent_from_standard;
#if AVX2_IN_C && defined __x86_64__
    if (moray_widest(&choice.wide)->isa >= MORAY_ISA_AVX2) {
        choice.convert = moray_serpent_from_standard_by_avx2;
    }
#endif
    return choice;
}

// Twofish's standard schedule is that of full keying. From AVX2 on, a constant-time key's kernels
// read only S-boxes that can be derived from its tables, and writing those is constant-time too.
// The other constant-time kernels need words of the key that the tables lack.
static moray_status choose_standard_twofish(struct choice *choice, unsigned flags) {
#ifdef __i386__  // its other kernels interleave the tables
    const unsigned cap = MORAY_MAX_ISA_PORTABLE;
#else
    const unsigned cap = flags & MORAY_ISA_FIELD;
#endif
    const struct choice tables = choose(MORAY_TWOFISH, cap | MORAY_VARIABLE_TIME);
    struct choice careful = choose(MORAY_TWOFISH, flags);
    if (careful.held.timing == MORAY_TIMING_VARIABLE) {
        *choice = tables;
        return MORAY_OK;
    }
    careful.plan = tables.plan;
    careful.convert = moray_choose_derive(MORAY_TWOFISH, moray_widest(&careful.held),
                                          moray_widest(&tables.held)->layout);
    if (!careful.convert) {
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
