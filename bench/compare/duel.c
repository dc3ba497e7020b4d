// One process of `make compare`: loads two builds, and times them in turn in random order.
// For each row that both have, it prints the name, and then each turn's two times in core cycles.
#define _DEFAULT_SOURCE
#include <dlfcn.h>
#include <err.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/cycles/timer.h"
#include "work.h"

enum { BUILDS = 2, TURNS = 25 };

static void check(const struct work *work, moray_status status) {
    if (status != MORAY_OK) {
        errx(EXIT_FAILURE, "%s fails with status %d", work->row->name, status);
    }
}

static void run(const void *argument) {
    const struct work *work = argument;
    check(work, work->row->run(work));
}

static void print_turns(const struct timer *timer, const struct work works[BUILDS]) {
    double ticks[TURNS][BUILDS];
    double ticks_per_cycle = timer_ticks_per_cycle(timer);
    for (int turn = 0; turn < TURNS; turn++) {
        const long first = random();
        for (long count = 0; count < BUILDS; count++) {
            const long build = (first ^ count) % BUILDS;
            check(&works[build], work_prepare(&works[build]));
            run(&works[build]);  // takes the caches back
            ticks[turn][build] = timer->ticks_of(run, &works[build]);
        }
        const double rate = timer_ticks_per_cycle(timer);
        ticks_per_cycle = rate < ticks_per_cycle ? rate : ticks_per_cycle;
    }
    const double scale = ticks_per_cycle * (double)work_units(works);
    for (int turn = 0; turn < TURNS; turn++) {
        printf(" %g %g", ticks[turn][0] / scale, ticks[turn][1] / scale);
    }
    printf("\n");
}

int main(int count, char **arguments) {
    if (count != 5) {
        errx(EXIT_FAILURE, "expected OLD.so NEW.so ROW_PATTERN KEY_FLAGS: use `make compare`");
    }
    regex_t pattern;
    if (regcomp(&pattern, arguments[3], REG_EXTENDED | REG_NOSUB) != 0) {
        errx(EXIT_FAILURE, "'%s' is not a regular expression", arguments[3]);
    }
    const unsigned flags = (unsigned)strtoul(arguments[4], NULL, 0);

    srandom((unsigned)getpid());
    void *libraries[BUILDS];
    const long first = random();
    for (long loaded = 0; loaded < BUILDS; loaded++) {
        const long build = (first ^ loaded) % BUILDS;
        libraries[build] = dlopen(arguments[1 + build], RTLD_NOW | RTLD_LOCAL);
        if (!libraries[build] || !dlsym(libraries[build], "moray_key_init")) {
            errx(EXIT_FAILURE, "%s", dlerror());
        }
    }

    const struct timer timer = timer_here(true);
    for (moray_cipher cipher = MORAY_TWOFISH; cipher <= MORAY_SERPENT; cipher++) {
        for (const struct row *row = rows; row->name; row++) {
            char name[64];
            (void)snprintf(name, sizeof name, "%s/%s",
                           cipher == MORAY_TWOFISH ? "twofish" : "serpent", row->name);
            struct work works[BUILDS];
            works[0] = works[1] = (struct work){.row = row, .cipher = cipher, .flags = flags};
            if (regexec(&pattern, name, 0, NULL, 0) == 0 && work_bind(&works[0], libraries[0]) &&
                work_bind(&works[1], libraries[1])) {
                printf("%s", name);
                print_turns(&timer, works);
            }
        }
    }
    return EXIT_SUCCESS;
}
