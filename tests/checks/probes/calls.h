// The calls that the checks make, from the registry and the public header.
#pragma once

#include "checks/probes/call.h"

// Stepping through a call is slow, so it gets fewer and shorter ones.
enum class Pace { kRunning, kStepping };

// Those of the subject's dual-stream kernel if it has one, or else of its widest kernel and layout.
Calls entry_points(const Subject &subject, Pace pace);

// The same, for those in assembly, as assembled for Win64. None on i386.
Calls win64_entry_points(const Subject &subject, Pace pace);

// GHASH and OCB's offsets, under each convention.
Calls aead_entry_points(const struct moray_aead_kernel &kernel, Pace pace);

// The functions of asm/helpers/secrets.asm, under each convention.
Calls helper_calls();

// ECB, CBC, CTR and XTS, on keys of the subject's kernels.
Calls mode_calls(const Subject &subject, Pace pace);

// The same for the other modes, with right and wrong tags, and for each step of each stream.
Calls composed_calls(const Subject &subject, Pace pace);
Calls stream_calls(const Subject &subject);

// The finish of a stream whose padding, and so its status, depends on the secrets.
Calls unpadding_calls(const Subject &subject);

// Setting, wiping and freeing a key.
Calls key_calls(moray_cipher cipher, unsigned flags, Pace pace);

// The public functions that take no key.
Calls keyless_calls();
