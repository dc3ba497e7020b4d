#define _GNU_SOURCE

#include "draft.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char draft[PATH_MAX + 32];
static volatile sig_atomic_t draft_exists;

static void remove_draft(void) {
    if (draft_exists) {
        unlink(draft);
    }
}

static void remove_draft_and_die(int number) {
    remove_draft();
    (void)raise(number);
}

static bool is_fatal(int number) {
    struct sigaction action;
    return number != SIGCHLD && number != SIGCONT && number != SIGTSTP && number != SIGTTIN &&
           number != SIGTTOU && number != SIGURG && number != SIGWINCH &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL;
}

// While the folder and `draft_exists` disagree. Returns the mask to go back to.
static sigset_t hold_signals(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

int open_draft(const char *folder) {
    struct sigaction action = {.sa_handler = remove_draft_and_die, .sa_flags = (int)SA_RESETHAND};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++) {
        if (is_fatal(number)) {
            sigaction(number, &action, NULL);
        }
    }
    (void)atexit(remove_draft);
    (void)snprintf(draft, sizeof draft, "%s/unfinished-XXXXXX", folder);

    const sigset_t before = hold_signals();
    const int descriptor = mkstemp(draft);
    draft_exists = descriptor >= 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

// For a file system whose rename always replaces. An empty file holds the name for an instant, so
// that what is replaced is nobody else's.
static int rename_over_placeholder(const char *path) {
    const int placeholder = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (placeholder < 0) {
        return -1;
    }
    close(placeholder);
    if (rename(draft, path) == 0) {
        return 0;
    }
    const int cause = errno;
    unlink(path);
    errno = cause;
    return -1;
}

// FAT has the first way, NFS the second, and some FUSE file systems only the third. Each fails if
// `path` exists.
static int rename_without_replacing(const char *path) {
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0) {
        return 0;
    }
    if (link(draft, path) == 0) {
        remove_draft();
        return 0;
    }
    return rename_over_placeholder(path);
}

int name_draft(const char *path) {
    const sigset_t before = hold_signals();
    const int result = rename_without_replacing(path);
    draft_exists = result != 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return result;
}
