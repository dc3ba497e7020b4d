// Every figure of the papers' tables, for every kernel that this CPU runs.
#ifndef CYCLES_SURVEY_H
#define CYCLES_SURVEY_H

#include "tools/support/kernels.h"
#include "trust.h"

enum operation {
    NO_OPERATION,
    KEY,           // without system calls
    SYSTEM_CALLS,  // all else that a compiled key's memory costs, from mmap to munmap
    ENCRYPT,
    DECRYPT,
    REKEY,  // encryption with a new key every third block
    ENCRYPT_AND_MAC,
    DECRYPT_AND_MAC
};

struct figure {
    enum operation operation;
    size_t key_length;
    size_t call_bytes;
    struct samples cycles;  // for a key, or for a block of each stream
};

enum { KEY_COLUMN = 0, ENCRYPT_COLUMN = 3, DECRYPT_COLUMN = 6, COLUMNS = 9, MAX_ROWS = 96 };

// A line of the table: a kernel, or a variation on the one above.
struct row {
    moray_cipher cipher;
    const char *name;
    const char *variation;  // or NULL
    const struct moray_kernel *kernel;
    const struct moray_dual_kernel *dual;  // instead of `kernel`
    struct moray_set_up_plan set_up;
    const moray_tables *tables;
    bool dispatched;
    size_t code_bytes;
    size_t key_bytes;
    struct figure figures[COLUMNS];
};

struct survey_settings {
    bool hosted;                              // there is an operating system
    unsigned rounds;                          // 1 to MAX_SAMPLES
    bool (*wanted)(const char *kernel);       // NULL for all
    const moray_tables *tables[TABLE_KINDS];  // each may be NULL
};

struct survey {
    struct row rows[MAX_ROWS];
    size_t row_count;
    struct trust trust;
    const char *left_out;  // why some kernel is missing, or NULL
};

// `survey` starts as zeros.
void survey_run(struct survey *survey, const struct survey_settings *settings);

#endif
