#define _GNU_SOURCE
#include "steps.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <x86intrin.h>

enum { TRAP_FLAG = 0x100, STEP_BYTES = 16, MOST_STEPS = 1 << 20 };

static const void *steps[MOST_STEPS];
static volatile sig_atomic_t count;

static void on_step(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    if (count < MOST_STEPS) {
        steps[count++] = info->si_addr;
    }
}

void write_steps(work_fn *work, const void *argument) {
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    work(argument);  // lets the dynamic linker bind what it calls
    count = 0;
    __writeeflags(__readeflags() | TRAP_FLAG);
    work(argument);
    __writeeflags(__readeflags() & ~(unsigned long)TRAP_FLAG);
    if (count == MOST_STEPS) {
        errx(EXIT_FAILURE, "the call runs more than %d instructions", MOST_STEPS);
    }
    for (int step = 0; step < count; step++) {
        if (fwrite(steps[step], STEP_BYTES, 1, stdout) != 1) {
            err(EXIT_FAILURE, "cannot write the steps");
        }
    }
}
