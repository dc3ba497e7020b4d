#include "trust.h"

#include <stdio.h>

#include "chains.h"
#include "tools/support/cpu_name.h"

static const double CHAIN_TOLERANCE = 0.03;
static const double STEADY_MEDIAN = 1.05;  // times the minimum

static const struct chain {
    const char *name;
    work_fn *run;
    unsigned links;
    unsigned cycles;
} chains[KNOWN_CHAINS] = {
    {"add", chain_of_adds, 20000, 20000},
    {"rol, xor", chain_of_rotates_and_xors, 5000, 10000},
    {"add", chain_of_adds, 2000, 2000},  // short enough to show the timer's own cost
};

void trust_time_chains(struct trust *trust, const struct timer *timer) {
    for (size_t index = 0; index < KNOWN_CHAINS; index++) {
        const struct chain *chain = &chains[index];
        chain->run(&chain->links);
        samples_add(&trust->chains[index], timer_cycles_of(timer, chain->run, &chain->links));
    }
    samples_add(&trust->ticks_per_cycle, timer_ticks_per_cycle(timer));
}

void trust_count_figure(struct trust *trust, const struct samples *figure) {
    trust->figures++;
    trust->unsteady_figures +=
        samples_statistic(figure, MEDIAN) > STEADY_MEDIAN * samples_statistic(figure, MINIMUM);
}

// Noise raises the median, and the counter's coarse steps lower the minimum.
const char *trust_timer_warning(const struct trust *trust) {
    for (size_t index = 0; index < KNOWN_CHAINS; index++) {
        const double known = chains[index].cycles;
        const double minimum = samples_statistic(&trust->chains[index], MINIMUM);
        const double median = samples_statistic(&trust->chains[index], MEDIAN);
        if (!(minimum < (1 + CHAIN_TOLERANCE) * known && median > (1 - CHAIN_TOLERANCE) * known)) {
            return "a chain of known latency is over 3% out, and so may any figure be";
        }
    }
    return NULL;
}

const char *trust_noise_warning(const struct trust *trust) {
    return trust->unsteady_figures > trust->figures / 4
               ? "too noisy: over a quarter of the medians are 5% above their minimum"
               : NULL;
}

void trust_print(const struct trust *trust) {
    printf("Measured on %s, in %u-bit code\n", cpu_name(), (unsigned)(8 * sizeof(void *)));
    printf("%u samples a figure, at %.3f counter ticks a core cycle\n",
           (unsigned)trust->ticks_per_cycle.count,
           samples_statistic(&trust->ticks_per_cycle, MEDIAN));
    for (size_t index = 0; index < KNOWN_CHAINS; index++) {
        printf("Chain of %-8s  known %5u  minimum %5.0f  median %5.0f\n", chains[index].name,
               chains[index].cycles, samples_statistic(&trust->chains[index], MINIMUM),
               samples_statistic(&trust->chains[index], MEDIAN));
    }
}
