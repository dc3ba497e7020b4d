// The raw layer's way into a mode, for an adapter that needs one which moray_raw.h lacks.
#ifndef MORAY_PRIVATE_RAW_H
#define MORAY_PRIVATE_RAW_H

#include "key.h"
#include "moray_raw.h"

typedef void moray_mode_fn(const moray_key *key, enum moray_direction direction, uint8_t chain[16],
                           uint8_t *out, const uint8_t *in, size_t len);

// Calls `mode` once, with a key that borrows the schedule and has the kernels that suit `len`.
void moray_run_on_schedule(const moray_raw *raw, const void *schedule, moray_mode_fn *mode,
                           enum moray_direction direction, uint8_t chain[16], uint8_t *out,
                           const uint8_t *in, size_t len);

#endif
