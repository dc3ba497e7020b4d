// The colour text screen of 80 by 25. It keeps all that was printed.
#ifndef BOOT_SCREEN_H
#define BOOT_SCREEN_H

// The last lines appear when each one ends.
void screen_put(char character);

// Shows it all again a page at a time, for ever, above `verdict`.
_Noreturn void screen_browse(const char *verdict);

#endif
