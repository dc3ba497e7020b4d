#include "serial.h"

#include "ports.h"

enum { DATA = 0x3f8, INTERRUPTS, LINE_CONTROL = DATA + 3, MODEM_CONTROL, LINE_STATUS };
enum { DIVISOR_LOW = DATA, DIVISOR_HIGH };
enum { SELECT_DIVISOR = 0x80, EIGHT_BITS = 3, DTR_AND_RTS = 3, READY_TO_SEND = 0x20 };
enum { DIVISOR = 115200 / 9600, PATIENCE = 20000 };

void serial_start(void) {
    port_write(LINE_CONTROL, SELECT_DIVISOR);
    port_write(DIVISOR_LOW, DIVISOR);
    port_write(DIVISOR_HIGH, 0);
    port_write(LINE_CONTROL, EIGHT_BITS);
    port_write(INTERRUPTS, 0);
    port_write(MODEM_CONTROL, DTR_AND_RTS);
}

// A character takes a millisecond, and a read of the port about a microsecond.
static void send(char character) {
    for (int wait = 0; wait < PATIENCE && !(port_read(LINE_STATUS) & READY_TO_SEND); wait++) {
    }
    port_write(DATA, (uint8_t)character);
}

void serial_put(char character) {
    if (character == '\n') {
        send('\r');
    }
    send(character);
}
