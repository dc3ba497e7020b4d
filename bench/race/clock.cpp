#include "clock.h"

extern "C" {
#include "tools/support/cpu_name.h"
}

const timer &this_timer() {
    static const timer here = timer_here(true);
    return here;
}

double ticks_per_core_cycle() { return timer_ticks_per_cycle(&this_timer()); }

std::string describe_cpu() { return cpu_name(); }
