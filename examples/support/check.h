#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <err.h>
#include <moray.h>

// Ends the program if a call of Moray's failed.
static inline void check(moray_status status) {
    if (status != MORAY_OK) {
        errx(1, "%s", moray_status_message(status));
    }
}

#endif
