// COM1, at 9600 baud with 8 bits and no parity. It may be absent.
#ifndef BOOT_SERIAL_H
#define BOOT_SERIAL_H

void serial_start(void);
void serial_put(char character);

#endif
