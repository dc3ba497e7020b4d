#include "survey.h"

#include "code_size.h"
#include "operations.h"

static const size_t dual_call_bytes[] = {16, 64, BULK_BYTES};
static const char *const with_tables[TABLE_KINDS] = {"with 256 KiB", "with 256 MiB"};

static void fill_columns(struct row *row, size_t first, enum operation operation, size_t bytes) {
    for (size_t index = 0; index < KEY_LENGTHS; index++) {
        struct figure *figure = &row->figures[first + index];
        figure->operation = operation;
        figure->key_length = key_length(row->dual ? KEY_LENGTHS - 1 : index);
        figure->call_bytes = row->dual ? dual_call_bytes[index] : bytes;
    }
}

// The new row is `pattern`, as a variation if one is named.
static struct row *add_row(struct survey *survey, const struct row *pattern,
                           const char *variation) {
    if (survey->row_count == MAX_ROWS) {
        survey->left_out = "the table has too few rows for the registry";
        survey->row_count--;
    }
    struct row *row = &survey->rows[survey->row_count++];
    *row = *pattern;
    row->variation = variation;
    return row;
}

// What dispatch gives a key of this kernel's option and timing, if capped to C where the kernel is
// C.
static struct moray_ladder ladder_for(moray_cipher cipher, unsigned flags, enum moray_isa isa) {
    return ladder_on(moray_this_cpu(), cipher,
                     flags | (isa == MORAY_ISA_PORTABLE ? MORAY_MAX_ISA_PORTABLE : 0));
}

static bool is_dispatched(moray_cipher cipher, const struct moray_kernel *kernel) {
    const unsigned flags = kernel_flags(kernel) | timing_flag(kernel->constant_time);
    const struct moray_ladder ladder = ladder_for(cipher, flags, kernel->isa);
    bool found = false;
    for (size_t rung = 0; rung < ladder.count; rung++) {
        found |= moray_rung(&ladder, rung) == kernel;
    }
    return found;
}

// Compiled keying's rounds are the bytes that it writes.
static size_t kernel_code_bytes(const struct moray_kernel *kernel, struct moray_set_up_plan plan) {
    const struct moray_layout *layout = kernel->layout;
    const uintptr_t entries[] = {(uintptr_t)plan.expand, (uintptr_t)plan.derive,
                                 (uintptr_t)layout->compile, (uintptr_t)kernel->ecb[0],
                                 (uintptr_t)kernel->ecb[1]};
    return code_size(entries, sizeof entries / sizeof entries[0]) +
           (layout->compile ? compiled_code_bytes(layout) : 0);
}

static void plan_kernel(struct survey *survey, const struct survey_settings *settings,
                        moray_cipher cipher, const struct moray_kernel *kernel) {
    static union key_storage trial;
    const moray_status status =
        kernel_set_key(&trial.key, cipher, kernel, (const uint8_t *)"k", 1, NULL);
    if (status != MORAY_OK) {
        survey->left_out = moray_status_message(status);
        return;
    }
    const struct moray_set_up_plan plan = moray_plan_set_up(&trial.key.ladder, 0);
    const struct row pattern = {
        .cipher = cipher,
        .name = kernel->name,
        .kernel = kernel,
        .set_up = plan,
        .dispatched = is_dispatched(cipher, kernel),
        .code_bytes = kernel_code_bytes(kernel, plan),
        .key_bytes = key_memory(&trial.key),
    };
    moray_key_wipe(&trial.key);

    struct row *row = add_row(survey, &pattern, NULL);
    fill_columns(row, KEY_COLUMN, KEY, 0);
    fill_columns(row, ENCRYPT_COLUMN, ENCRYPT, BULK_BYTES);
    fill_columns(row, DECRYPT_COLUMN, DECRYPT, BULK_BYTES);
    if (kernel->layout->compile && settings->hosted) {
        row = add_row(survey, &pattern, "its system calls");
        row->figures[KEY_COLUMN].operation = SYSTEM_CALLS;
        row->figures[KEY_COLUMN].key_length = key_length(0);
    }
    if (kernel->batch > 1) {
        return;
    }
    for (size_t kind = 0; kind < TABLE_KINDS; kind++) {
        if (settings->tables[kind] && kernel_takes_tables(kernel)) {
            row = add_row(survey, &pattern, with_tables[kind]);
            row->tables = settings->tables[kind];
            fill_columns(row, KEY_COLUMN, KEY, 0);
        }
    }
    if (cipher == MORAY_SERPENT) {
        row = add_row(survey, &pattern, "3 blocks a key");
        fill_columns(row, ENCRYPT_COLUMN, REKEY, REKEY_BYTES);
    }
}

static void plan_dual(struct survey *survey, moray_cipher cipher,
                      const struct moray_dual_kernel *dual) {
    const unsigned flags = timing_flag(dual->constant_time);
    const struct moray_ladder ladder = ladder_for(cipher, flags, dual->isa);
    const struct moray_ladder beside = ladder_beside(cipher, dual);
    const struct moray_set_up_plan plan = moray_plan_set_up(&beside, 0);
    const uintptr_t entries[] = {(uintptr_t)plan.expand, (uintptr_t)plan.derive,
                                 (uintptr_t)dual->cbc_and_mac[0], (uintptr_t)dual->cbc_and_mac[1],
                                 (uintptr_t)dual->decrypt_batches};
    const struct row pattern = {
        .cipher = cipher,
        .name = dual->name,
        .dual = dual,
        .dispatched = moray_dual(&ladder) == dual,
        .code_bytes = code_size(entries, sizeof entries / sizeof entries[0]),
        .key_bytes = 2 * moray_key_size(cipher, flags),
    };
    struct row *row = add_row(survey, &pattern, NULL);
    if (dual->cbc_and_mac[MORAY_ENCRYPT]) {
        fill_columns(row, ENCRYPT_COLUMN, ENCRYPT_AND_MAC, 0);
    }
    if (dual->cbc_and_mac[MORAY_DECRYPT]) {
        fill_columns(row, DECRYPT_COLUMN, DECRYPT_AND_MAC, 0);
    } else if (dual->decrypt_batches) {  // only the longest call is of whole batches
        fill_columns(row, DECRYPT_COLUMN, DECRYPT_AND_MAC, 0);
        row->figures[DECRYPT_COLUMN].operation = NO_OPERATION;
        row->figures[DECRYPT_COLUMN + 1].operation = NO_OPERATION;
    }
}

static bool is_wanted(const struct survey_settings *settings, const char *name, uint32_t needs) {
    return runs_here(needs) && (!settings->wanted || settings->wanted(name));
}

static void plan(struct survey *survey, const struct survey_settings *settings) {
    for (moray_cipher cipher = MORAY_TWOFISH; cipher <= MORAY_SERPENT; cipher++) {
        const struct moray_registry *registry = moray_registry_of(cipher);
        for (size_t index = 0; index < registry->kernel_count; index++) {
            const struct moray_kernel *kernel = &registry->kernels[index];
            if (is_wanted(settings, kernel->name, kernel->needs)) {
                plan_kernel(survey, settings, cipher, kernel);
            }
        }
        for (size_t index = 0; index < registry->dual_count; index++) {
            const struct moray_dual_kernel *dual = &registry->duals[index];
            if (is_wanted(settings, dual->name, dual->needs)) {
                plan_dual(survey, cipher, dual);
            }
        }
    }
}

// Each round samples every figure once, so a noisy spell touches them all a little.
void survey_run(struct survey *survey, const struct survey_settings *settings) {
    plan(survey, settings);
    const struct timer timer = timer_here(settings->hosted);
    for (unsigned round = 1; round <= settings->rounds; round++) {
        trust_time_chains(&survey->trust, &timer);
        for (size_t index = 0; index < survey->row_count * COLUMNS; index++) {
            struct row *row = &survey->rows[index / COLUMNS];
            struct figure *figure = &row->figures[index % COLUMNS];
            if (figure->operation == NO_OPERATION) {
                continue;
            }
            samples_add(&figure->cycles, time_operation(&timer, row, figure));
            if (round == settings->rounds && !row->tables) {  // cache misses are not noise
                trust_count_figure(&survey->trust, &figure->cycles);
            }
        }
    }
}
