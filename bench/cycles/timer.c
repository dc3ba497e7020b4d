#include "timer.h"

#include <stddef.h>

#include "chains.h"
#include "cpu/cpu.h"

enum { RULER_LINKS = 3000, START_UP_TRIES = 200 };

static void nothing(const void *argument) { (void)argument; }

static double least_ticks(ticks_fn *ticks_of, work_fn *work, const void *argument, int tries) {
    uint32_t least = UINT32_MAX;
    while (tries-- > 0) {
        const uint32_t ticks = ticks_of(work, argument);
        least = ticks < least ? ticks : least;
    }
    return least;
}

static double overhead(ticks_fn *ticks_of) { return least_ticks(ticks_of, nothing, NULL, 4); }

static double ticks_per_link(ticks_fn *ticks_of, work_fn *chain, int tries) {
    const unsigned links = RULER_LINKS;
    return (least_ticks(ticks_of, chain, &links, tries) - overhead(ticks_of)) / links;
}

// Multiplications are the ruler, because the core's other thread delays them least. Additions only
// have to give their latency to the nearest cycle.
struct timer timer_for(ticks_fn *ticks_of, bool ticks_are_cycles) {
    if (ticks_are_cycles) {
        return (struct timer){ticks_of, 0};
    }
    double add = ticks_per_link(ticks_of, chain_of_adds, 1);
    double multiply = ticks_per_link(ticks_of, chain_of_multiplies, 1);
    for (int try = 0; try < START_UP_TRIES; try++) {  // in turns, as the clock may still be rising
        const double next_add = ticks_per_link(ticks_of, chain_of_adds, 4);
        const double next_multiply = ticks_per_link(ticks_of, chain_of_multiplies, 4);
        add = next_add < add ? next_add : add;
        multiply = next_multiply < multiply ? next_multiply : multiply;
    }
    return (struct timer){ticks_of, (unsigned)(2 * multiply / add + 1) / 2};
}

// Counters that run at their own rate came after SSE2.
struct timer timer_here(bool hosted) {
    const bool sse2 = moray_this_cpu().traits & MORAY_CPU_SSE2;
    return timer_for(hosted && sse2 ? ticks_between_lfences : ticks_between_cpuids, !sse2);
}

double timer_ticks_per_cycle(const struct timer *timer) {
    return timer->multiply_latency
               ? ticks_per_link(timer->ticks_of, chain_of_multiplies, 3) / timer->multiply_latency
               : 1;
}

// An interrupted ruler would make the work look fast, so the shortest of them counts.
double timer_cycles_of(const struct timer *timer, work_fn *work, const void *argument) {
    const double before = timer_ticks_per_cycle(timer);
    const double ticks = timer->ticks_of(work, argument);
    const double after = timer_ticks_per_cycle(timer);
    return (ticks - overhead(timer->ticks_of)) / (before < after ? before : after);
}
