// A new file that gets its name only once it is whole and on the disk, and never replaces another.
// Only its owner can read it. An error ends the program, with the file's name and the cause.
//
// Until then it has no name at all, so nothing is left however the program ends. Where the file
// system cannot do that, as with FAT and NFS, it is a draft: see draft.h.
#ifndef EXAMPLES_OUTPUT_H
#define EXAMPLES_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

struct output {
    const char *path;
    char folder[PATH_MAX];
    int descriptor;
    bool is_draft;
};

// A program has one output at a time.
void start_output(struct output *out, const char *path);
void write_output(const struct output *out, const void *bytes, size_t len);
void finish_output(const struct output *out);

#endif
