// Preloaded, this plays a poorer file system, and one mishap. The environment says which:
//
//   LACKS    any of tmpfile, proc, noreplace and link
//   STEP     the number of the call, among those that make a file, before which the mishap comes
//   SIGNAL   that signal arrives
//   ERRNO    the call fails with that error
//   RIVAL    another program makes a file of that name, if there is none
//   SLOW     at any step: the clock gains that many seconds at each look
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int setting(const char *name) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static bool lacks(const char *feature, int error) {
    const char *lacking = getenv("LACKS");
    errno = error;
    return lacking && strstr(lacking, feature);
}

static bool fails(const char *call) {
    static int step;
    if (++step != setting("STEP")) {
        return false;
    }
    (void)fprintf(stderr, "mishap before %s, with core dumps %s\n", call,
                  prctl(PR_GET_DUMPABLE) ? "on" : "off");
    if (getenv("RIVAL")) {
        FILE *rival = fopen(getenv("RIVAL"), "wx");
        if (rival && fputs("precious", rival) != EOF && fclose(rival) == 0) {
            (void)fputs("the rival came first\n", stderr);
        }
    }
    (void)raise(setting("SIGNAL"));
    errno = setting("ERRNO");
    return errno != 0;
}

// The C library's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int open64(const char *path, int flags, ...) {
    const bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = 0;
    if (nameless || flags & O_CREAT) {
        va_list rest;
        va_start(rest, flags);
        mode = va_arg(rest, mode_t);
        va_end(rest);
        if ((nameless && lacks("tmpfile", EOPNOTSUPP)) || fails("open")) {
            return -1;
        }
    }
    return openat64(AT_FDCWD, path, flags, mode);
}

static bool is_unmounted(const char *path) {
    return strncmp(path, "/proc/", strlen("/proc/")) == 0 && lacks("proc", ENOENT);
}

int access(const char *path, int mode) {
    return is_unmounted(path) ? -1 : faccessat(AT_FDCWD, path, mode, 0);
}

ssize_t write(int descriptor, const void *bytes, size_t len) {
    enum { MOST_AT_ONCE = 60000 };  // a write may always be short
    return fails("write")
               ? -1
               : syscall(SYS_write, descriptor, bytes, len < MOST_AT_ONCE ? len : MOST_AT_ONCE);
}

int fsync(int descriptor) { return fails("fsync") ? -1 : (int)syscall(SYS_fsync, descriptor); }

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    return is_unmounted(from) || lacks("link", EPERM) || fails("link")
               ? -1
               : (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}

int link(const char *from, const char *to) { return linkat(AT_FDCWD, from, AT_FDCWD, to, 0); }

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    return (flags != 0 && lacks("noreplace", EINVAL)) || fails(flags ? "renameat2" : "rename")
               ? -1
               : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to) { return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0); }

int clock_gettime(clockid_t clock, struct timespec *now) {
    static time_t gained;
    const int result = (int)syscall(SYS_clock_gettime, clock, now);
    gained += setting("SLOW");
    now->tv_sec += gained;
    return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
