// printf, to the screen and the serial port, and snprintf. They know only what the disk's callers
// use: %s, %u, %x and %f, with '-', a width and a precision.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "screen.h"
#include "serial.h"

enum { NUMBER_BYTES = 24, LINE_BYTES = 256 };

struct output {
    char *text;
    size_t size;
    size_t length;
};

static void put(struct output *output, char character) {
    if (output->length + 1 < output->size) {
        output->text[output->length++] = character;
        output->text[output->length] = '\0';
    }
}

// A negative width pads on the right.
static void put_padded(struct output *output, const char *text, int width) {
    int length = 0;
    while (text[length]) {
        length++;
    }
    for (; width > length; width--) {
        put(output, ' ');
    }
    while (*text) {
        put(output, *text++);
    }
    for (; - width > length; width++) {
        put(output, ' ');
    }
}

// Writes backwards from `end`, with a point before the last `decimals` digits.
static char *digits(char *end, uint32_t value, uint32_t base, int decimals) {
    do {
        *--end = "0123456789abcdef"[value % base];
        value /= base;
        if (--decimals == 0) {
            *--end = '.';
        }
    } while (value > 0 || decimals >= 0);
    return end;
}

static const char *fixed_point(char *end, double value, int decimals) {
    double scaled = value < 0 ? -value : value;
    for (int place = 0; place < decimals; place++) {
        scaled *= 10;
    }
    if (!(2 * scaled + 1 < INT32_MAX)) {
        return "?";
    }
    char *start = digits(end, (uint32_t)(int32_t)(2 * scaled + 1) / 2, 10, decimals);
    if (value < 0) {
        *--start = '-';
    }
    return start;
}

static int read_number(const char **format, va_list *arguments) {
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int number = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) {
        number = 10 * number + **format - '0';
    }
    return number;
}

static void put_formatted(struct output *output, const char *format, va_list *arguments) {
    output->text[0] = '\0';
    for (; *format; format++) {
        if (*format != '%') {
            put(output, *format);
            continue;
        }
        const bool left = *++format == '-';
        format += left;
        const int width = read_number(&format, arguments);
        format += *format == '.';
        const int decimals = read_number(&format, arguments);
        char number[NUMBER_BYTES] = {0};
        char *end = &number[NUMBER_BYTES - 1];
        const char *text;
        if (*format == 's') {
            text = va_arg(*arguments, const char *);
        } else if (*format == 'f') {
            text = fixed_point(end, va_arg(*arguments, double), decimals);
        } else {
            text = digits(end, va_arg(*arguments, unsigned), *format == 'x' ? 16 : 10, 0);
        }
        put_padded(output, text, left ? -width : width);
    }
}

int snprintf(char *text, size_t size, const char *format, ...) {
    struct output output = {text, size, 0};
    va_list arguments;
    va_start(arguments, format);
    put_formatted(&output, format, &arguments);
    va_end(arguments);
    return (int)output.length;
}

int printf(const char *format, ...) {
    char text[LINE_BYTES];
    struct output output = {text, sizeof text, 0};
    va_list arguments;
    va_start(arguments, format);
    put_formatted(&output, format, &arguments);
    va_end(arguments);
    for (size_t at = 0; at < output.length; at++) {
        screen_put(text[at]);
        serial_put(text[at]);
    }
    return (int)output.length;
}
