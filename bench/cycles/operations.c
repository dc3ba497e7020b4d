#include "operations.h"

#include <string.h>

#include "compiled.h"
#include "schedules/twofish_large.h"

// An exact counter needs no repeats. A later one moves in steps of dozens of ticks.
enum { REPEATS = 4, KEYS_A_REPEAT = 4 };
enum { SHORTEST_CACHE_LINE = 32 };

static union key_storage keys[2];
static _Alignas(64) uint8_t key_bytes[REPEATS * KEYS_A_REPEAT][MORAY_MAX_KEY_BYTES];
static _Alignas(64) uint8_t data[BULK_BYTES];
static _Alignas(64) uint8_t chains[2 * MORAY_BLOCK_SIZE];
static _Alignas(64) uint8_t unused_code[MORAY_CODE_SIZE];

struct job {
    const struct row *row;
    const struct figure *figure;
    size_t calls;
};

static uint8_t *schedule(size_t key) { return keys[key].bytes + sizeof(moray_key); }

static void set_keys(const void *argument) {
    const struct job *job = argument;
    const struct moray_set_up_plan plan = job->row->set_up;
    moray_compile_fn *compile = job->row->kernel->layout->compile;
    for (size_t call = 0; call < job->calls; call++) {
        plan.expand(schedule(0), key_bytes[call], job->figure->key_length, job->row->tables);
        if (plan.derive) {
            plan.derive(schedule(0) + plan.derived_at, schedule(0));
        }
        if (compile) {
            compile(schedule(0), unused_code);
        }
    }
}

static void compile_in_place(const void *argument) {
    const struct job *job = argument;
    for (size_t call = 0; call < job->calls; call++) {
        job->row->kernel->layout->compile(schedule(0), unused_code);
    }
}

static void compile_in_new_memory(const void *argument) {
    const struct job *job = argument;
    for (size_t call = 0; call < job->calls; call++) {
        if (moray_key_compile(&keys[0].key) == MORAY_OK) {
            moray_key_release_code(&keys[0].key);
        }
    }
}

static void crypt_blocks(const void *argument) {
    const struct job *job = argument;
    const struct moray_kernel *kernel = job->row->kernel;
    moray_blocks_fn *crypt = kernel->ecb[job->figure->operation == DECRYPT];
    const void *key = moray_schedule(&keys[0].key, kernel);
    for (size_t call = 0; call < job->calls; call++) {
        crypt(key, data, data, BULK_BYTES / MORAY_BLOCK_SIZE);
    }
}

static void rekey_and_encrypt(const void *argument) {
    const struct job *job = argument;
    const struct moray_kernel *kernel = job->row->kernel;
    for (size_t call = 0; call < job->calls; call++) {
        kernel->layout->expand(schedule(0), key_bytes[call], job->figure->key_length, NULL);
        kernel->ecb[MORAY_ENCRYPT](schedule(0), data, data, REKEY_BYTES / MORAY_BLOCK_SIZE);
    }
}

static void crypt_and_mac(const void *argument) {
    const struct job *job = argument;
    const struct moray_dual_kernel *dual = job->row->dual;
    const bool decrypt = job->figure->operation == DECRYPT_AND_MAC;
    moray_dual_fn *crypt = dual->cbc_and_mac[decrypt];
    const struct moray_ladder *ladder = &keys[0].key.ladder;
    const void *key = moray_schedule(&keys[0].key, moray_narrowest(ladder));
    const void *mac_key = moray_schedule(&keys[1].key, moray_narrowest(ladder));
    if (decrypt && dual->decrypt_batches && job->figure->call_bytes == BULK_BYTES) {
        crypt = dual->decrypt_batches;
        key = moray_schedule(&keys[0].key, moray_widest(ladder));
    }
    const size_t blocks = job->figure->call_bytes / MORAY_BLOCK_SIZE;
    for (size_t call = 0; call < job->calls; call++) {
        crypt(key, data, data, blocks, chains, mac_key);
    }
}

// Cycles a call. The timed run has fresh keys, so it meets the large tables as a user's would.
static double time_job(const struct timer *timer, work_fn *work, const struct job *job) {
    timer->ticks_of(work, job);
    fill_randomly(key_bytes[0], sizeof key_bytes);
    return timer_cycles_of(timer, work, job) / (double)job->calls;
}

// The least of several is subtracted, as an interrupted one would make the calls look cheap.
static double time_system_calls(const struct timer *timer, const struct job *job) {
    moray_key_release_code(&keys[0].key);
    struct samples in_place = {0};
    while (in_place.count < 3) {
        samples_add(&in_place, time_job(timer, compile_in_place, job));
    }
    return time_job(timer, compile_in_new_memory, job) - samples_statistic(&in_place, MINIMUM);
}

// A program that sets keys all the time has the 256 KiB in some cache, but never the 256 MiB.
static void warm_tables(const moray_tables *tables) {
    const volatile uint8_t *bytes = (const uint8_t *)tables->two_layers;
    for (size_t at = 0; at < sizeof tables->two_layers; at += SHORTEST_CACHE_LINE) {
        (void)bytes[at];
    }
}

static moray_status prepare(const struct row *row, size_t len) {
    if (row->kernel) {
        return kernel_set_key(&keys[0].key, row->cipher, row->kernel, key_bytes[0], len, NULL);
    }
    dual_set_key(&keys[0].key, row->cipher, row->dual, key_bytes[0], len);
    dual_set_key(&keys[1].key, row->cipher, row->dual, key_bytes[1], len);
    return MORAY_OK;
}

double time_operation(const struct timer *timer, const struct row *row,
                      const struct figure *figure) {
    const size_t repeats = timer->multiply_latency ? REPEATS : 1;
    const size_t blocks = figure->call_bytes / MORAY_BLOCK_SIZE;
    struct job job = {row, figure, repeats * KEYS_A_REPEAT};
    if (row->tables) {
        warm_tables(row->tables);
    }
    if (figure->operation == KEY) {
        return time_job(timer, set_keys, &job);
    }
    if (figure->operation == REKEY) {
        return time_job(timer, rekey_and_encrypt, &job) / (double)blocks;
    }
    if (prepare(row, figure->key_length) != MORAY_OK) {
        return __builtin_inf();
    }
    if (figure->operation == SYSTEM_CALLS) {
        job.calls = repeats;
        return time_system_calls(timer, &job);
    }
    job.calls = repeats * BULK_BYTES / figure->call_bytes;
    const double cycles =
        time_job(timer, row->dual ? crypt_and_mac : crypt_blocks, &job) / (double)blocks;
    if (row->kernel) {
        moray_key_wipe(&keys[0].key);
    }
    return cycles;
}

// A byte that is written comes out the same over two different backgrounds.
size_t compiled_code_bytes(const struct moray_layout *layout) {
    static uint8_t first[MORAY_CODE_SIZE];
    layout->expand(schedule(0), key_bytes[0], MORAY_MAX_KEY_BYTES, NULL);
    memset(unused_code, 0, MORAY_CODE_SIZE);
    layout->compile(schedule(0), unused_code);
    memcpy(first, unused_code, MORAY_CODE_SIZE);
    memset(unused_code, 0xff, MORAY_CODE_SIZE);
    layout->compile(schedule(0), unused_code);
    size_t written = 0;
    for (size_t at = 0; at < MORAY_CODE_SIZE; at++) {
        written += first[at] == unused_code[at];
    }
    return written;
}
