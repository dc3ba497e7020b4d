// Calls its copy of a host with arguments that name no cipher of Moray's.
#include <stddef.h>

void FUNCTION(void *first, void *second, void *third);
void only_in_this_copy(void);
void use(void *first, void *second, void *third);

void use(void *first, void *second, void *third) {
    only_in_this_copy();
    FUNCTION(first, second, third);
#ifndef TAIL_CALL
    only_in_this_copy();
#endif
}
