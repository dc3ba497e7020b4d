// One call with arguments of any kind, against the header's rules and the reference.
#pragma once

#include "keys.h"

// `second` is the tweak key or the MAC key, if the mode has one.
void check_mode_call(Choices &choices, const KeySlot &first, const KeySlot &second);

void check_tag_call(Choices &choices);
