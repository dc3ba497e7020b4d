#define _DEFAULT_SOURCE

#include "process.h"

#include <err.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

void protect_process(void) {
    if (prctl(PR_SET_DUMPABLE, 0UL) != 0) {
        err(1, "cannot turn off core dumps");
    }
    // The next file to be opened would take the place of a standard stream that is closed.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) {
            err(1, "/dev/null");
        }
    }
}
