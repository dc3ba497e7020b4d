// Says on standard error how far long work has come: after two seconds, and then every ten.
#ifndef LUKS1_PROGRESS_H
#define LUKS1_PROGRESS_H

#include <stdint.h>

struct progress {
    const char *task;
    uint64_t done, total;
    double started, next_report;  // in seconds
};

struct progress start_progress(const char *task, uint64_t total);

// `amount` is positive.
void advance(struct progress *progress, uint64_t amount);

#endif
