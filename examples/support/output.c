#define _GNU_SOURCE

#include "output.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "draft.h"

// The only path by which a file with no name can be given one.
static const char *path_in_proc(int descriptor) {
    static char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return path;
}

static int open_nameless(const char *folder) {
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY, S_IRUSR | S_IWUSR);
    if (descriptor >= 0 && access(path_in_proc(descriptor), F_OK) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

// Only spares the user a wait. It is the naming, at the end, that never replaces a file.
static void refuse_unusable_name(const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0) {
        errno = EEXIST;
    }
    if (errno != ENOENT || *path == '\0') {
        err(1, "%s", path);
    }
}

void start_output(struct output *out, const char *path) {
    refuse_unusable_name(path);
    (void)signal(SIGXFSZ, SIG_IGN);  // makes `ulimit -f` an error like a full disk
    const char *slash = strrchr(path, '/');
    (void)snprintf(out->folder, sizeof out->folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0,
                   path);
    out->path = path;
    out->descriptor = open_nameless(out->folder);
    out->is_draft = out->descriptor < 0;
    if (out->is_draft) {
        out->descriptor = open_draft(out->folder);
    }
    if (out->descriptor < 0) {
        err(1, "%s", path);
    }
}

void write_output(const struct output *out, const void *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t written = write(out->descriptor, (const char *)bytes + done, len - done);
        if (written < 0) {
            err(1, "%s", out->path);
        }
        done += (size_t)written;
    }
}

// EINVAL means that the file system has no such thing to do.
static bool reaches_disk(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }

static int name_output(const struct output *out) {
    return out->is_draft ? name_draft(out->path)
                         : linkat(AT_FDCWD, path_in_proc(out->descriptor), AT_FDCWD, out->path,
                                  AT_SYMLINK_FOLLOW);
}

void finish_output(const struct output *out) {
    // In the other order, a power cut could leave the name on a part of the file.
    if (!reaches_disk(out->descriptor) || name_output(out) != 0) {
        err(1, "%s", out->path);
    }
    close(out->descriptor);

    const int folder = open(out->folder, O_RDONLY);  // which a drop box does not allow
    if (folder >= 0) {
        if (!reaches_disk(folder)) {
            err(1, "%s is whole, but its name may not be on the disk", out->path);
        }
        close(folder);
    }
}
