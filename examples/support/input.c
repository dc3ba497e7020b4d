#define _DEFAULT_SOURCE

#include "input.h"

#include <err.h>

struct input open_input(const char *path) {
    const struct input in = {path, fopen(path, "rb")};
    // A buffer would keep a copy of a key.
    if (!in.stream || setvbuf(in.stream, NULL, _IONBF, 0) != 0) {
        err(1, "%s", path);
    }
    return in;
}

void close_input(struct input in) { (void)fclose(in.stream); }

size_t read_up_to(struct input in, void *bytes, size_t len) {
    const size_t got = fread(bytes, 1, len, in.stream);
    if (ferror(in.stream)) {
        err(1, "%s", in.path);
    }
    return got;
}

static void seek(struct input in, uint64_t offset, int whence) {
    if (fseeko(in.stream, (off_t)offset, whence) != 0) {
        err(1, "cannot seek in %s", in.path);
    }
}

uint64_t input_size(struct input in) {
    seek(in, 0, SEEK_END);
    return (uint64_t)ftello(in.stream);
}

void read_at(struct input in, uint64_t offset, void *bytes, size_t len) {
    seek(in, offset, SEEK_SET);
    if (read_up_to(in, bytes, len) < len) {
        errx(1, "%s has shrunk since it was opened", in.path);
    }
}
