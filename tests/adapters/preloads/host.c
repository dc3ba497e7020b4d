// Stands for a copy of a host that a program ships. FUNCTION is one that a preload replaces.
#include <stdio.h>

void FUNCTION(void);
void only_in_this_copy(void);

void FUNCTION(void) { puts(COPY); }
void only_in_this_copy(void) {}
