#define _DEFAULT_SOURCE

#include "progress.h"

#include <err.h>
#include <time.h>

#define SECONDS_TO_FIRST_REPORT 2.0
#define SECONDS_BETWEEN_REPORTS 10.0

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct progress start_progress(const char *task, uint64_t total) {
    const double now = seconds();
    return (struct progress){
        .task = task, .total = total, .started = now, .next_report = now + SECONDS_TO_FIRST_REPORT};
}

void advance(struct progress *progress, uint64_t amount) {
    progress->done += amount;
    const double now = seconds();
    if (now < progress->next_report) {
        return;
    }
    progress->next_report = now + SECONDS_BETWEEN_REPORTS;
    const double share = (double)progress->done / (double)progress->total;
    const double left = (now - progress->started) * (1 - share) / share;
    const int in_minutes = left > 120;
    warnx("%s: %d%%, about %.0f %s left", progress->task, (int)(100 * share),
          in_minutes ? left / 60 : left, in_minutes ? "min" : "s");
}
