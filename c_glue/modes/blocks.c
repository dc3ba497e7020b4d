#include "blocks.h"

static void run_padded(const moray_key *key, const struct moray_kernel *kernel,
                       enum moray_direction direction, uint8_t *out, const uint8_t *in,
                       size_t len) {
    const size_t batch_len = kernel->batch * BLOCK;
    uint8_t batch[CHUNK];
    moray_copy(batch, in, len);
    memset(batch + len, 0, batch_len - len);
    kernel->ecb[direction](moray_schedule(key, kernel), batch, batch, kernel->batch);
    moray_copy(out, batch, len);
    wipe(batch, batch_len);
}

void moray_step_down_ladder(const moray_key *key, enum moray_direction direction, uint8_t *out,
                            const uint8_t *in, size_t len) {
    for (size_t rung = 0; len > 0; rung++) {
        const struct moray_kernel *kernel = moray_rung(key, rung);
        const size_t done = whole_batches(kernel, len);
        if (done > 0) {
            kernel->ecb[direction](moray_schedule(key, kernel), out, in, done / BLOCK);
            out += done;
            in += done;
            len -= done;
        }
        if (len > 0 && (len >= kernel->pad_from * BLOCK || rung + 1 == key->ladder.count)) {
            run_padded(key, kernel, direction, out, in, len);
            return;
        }
    }
}
