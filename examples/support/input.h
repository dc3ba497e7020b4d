// A file that is read. An error ends the program, with the file's name and the cause.
#ifndef EXAMPLES_INPUT_H
#define EXAMPLES_INPUT_H

#include <stdint.h>
#include <stdio.h>

struct input {
    const char *path;
    FILE *stream;
};

struct input open_input(const char *path);
void close_input(struct input in);

// Gives less than `len` only at the end of the file.
size_t read_up_to(struct input in, void *bytes, size_t len);

// These take a file or a block device, but no pipe.
uint64_t input_size(struct input in);
void read_at(struct input in, uint64_t offset, void *bytes, size_t len);

#endif
