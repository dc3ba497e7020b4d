// The calls that the checks make, from the registry and the public header.
#pragma once

#include "checks/call.h"

// Stepping through a call is slow, so it gets fewer and shorter ones.
enum class Pace { kRunning, kStepping };

// Those of the subject's dual-stream kernel if it has one, or else of its widest kernel and layout.
Calls entry_points(const Subject &subject, Pace pace);

// The same, for those in assembly, as assembled for Win64. None on i386.
Calls win64_entry_points(const Subject &subject, Pace pace);

// The functions of asm/secrets.asm, under each convention.
Calls helper_calls();

// Every mode, on keys of the subject's kernels.
Calls mode_calls(const Subject &subject, Pace pace);

// Setting, wiping and freeing a key.
Calls key_calls(moray_cipher cipher, unsigned flags, Pace pace);

// The public functions that take no key.
Calls keyless_calls();
