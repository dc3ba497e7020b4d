// The PC's I/O ports.
#ifndef BOOT_PORTS_H
#define BOOT_PORTS_H

#include <stdint.h>

static inline uint8_t port_read(uint16_t port) {
    uint8_t value;
    __asm__ volatile("inb %1, %0" : "=a"(value) : "d"(port));
    return value;
}

static inline void port_write(uint16_t port, uint8_t value) {
    __asm__ volatile("outb %0, %1" : : "a"(value), "d"(port));
}

#endif
