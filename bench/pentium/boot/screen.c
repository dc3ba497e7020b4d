#include "screen.h"

#include <stdbool.h>
#include <stdio.h>

#include "ports.h"

enum { WIDTH = 80, PAGE = 24, MAX_LINES = 600, PLAIN = 0x0700, INVERSE = 0x7000 };
enum { KEYBOARD_DATA = 0x60, KEYBOARD_STATUS = 0x64, HAS_DATA = 0x01, FROM_MOUSE = 0x20 };
enum { NO_KEY = 0, UP = 0x48, PAGE_UP = 0x49, RELEASED = 0x80 };
enum { CLOCK_INDEX = 0x70, CLOCK_DATA, SECONDS = 0, SECONDS_A_PAGE = 15 };

extern volatile uint16_t text_memory[PAGE + 1][WIDTH];

static char lines[MAX_LINES][WIDTH];
static size_t line_count;  // of finished ones
static size_t column;

static void draw_line(size_t row, const char text[WIDTH], uint16_t colour) {
    for (size_t at = 0; at < WIDTH; at++) {
        text_memory[row][at] = colour | (uint8_t)(text[at] ? text[at] : ' ');
    }
}

static void draw_page(size_t first, const char status[WIDTH]) {
    static const char blank[WIDTH];
    for (size_t row = 0; row < PAGE; row++) {
        draw_line(row, first + row < line_count ? lines[first + row] : blank, PLAIN);
    }
    draw_line(PAGE, status, INVERSE);
}

static void end_line(void) {
    static const char status[WIDTH] = " Working";
    line_count += line_count < MAX_LINES - 1;
    column = 0;
    draw_page(line_count > PAGE ? line_count - PAGE : 0, status);
}

void screen_put(char character) {
    if (character == '\n' || column == WIDTH) {
        end_line();
    }
    if (character != '\n') {
        lines[line_count][column++] = character;
    }
}

// Without a keyboard controller, the status has every bit set.
static uint8_t pressed_key(void) {
    const uint8_t status = port_read(KEYBOARD_STATUS);
    const uint8_t code = status & HAS_DATA ? port_read(KEYBOARD_DATA) : NO_KEY;
    return status & FROM_MOUSE || code & RELEASED ? NO_KEY : code;
}

static uint8_t clock_second(void) {
    port_write(CLOCK_INDEX, SECONDS);
    return port_read(CLOCK_DATA);
}

// The test stops the machine here, to read the screen.
__attribute__((noinline)) static uint8_t wait_for_key(bool for_ever) {
    uint8_t second = clock_second();
    for (int waited = 0; for_ever || waited < SECONDS_A_PAGE;) {
        const uint8_t key = pressed_key();
        if (key != NO_KEY) {
            return key;
        }
        const uint8_t now = clock_second();
        waited += !for_ever && now != second;
        second = now;
    }
    return NO_KEY;
}

// Pages turn by themselves until a key is pressed, as a USB keyboard may not work here.
void screen_browse(const char *verdict) {
    const unsigned pages = (unsigned)(line_count + PAGE - 1) / PAGE;
    bool has_keyboard = false;
    for (unsigned page = 0;;) {
        char status[WIDTH] = {0};
        (void)snprintf(status, WIDTH, " %s. Page %u of %u. Space: next. Up: back.", verdict,
                       page + 1, pages);
        draw_page(page * PAGE, status);
        const uint8_t key = wait_for_key(has_keyboard);
        has_keyboard |= key != NO_KEY;
        page = (page + (key == UP || key == PAGE_UP ? pages - 1 : 1)) % pages;
    }
}
