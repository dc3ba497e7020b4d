#define _DEFAULT_SOURCE  // for explicit_bzero

#include "wrappers.h"

#include <string.h>

static _Thread_local bool saw_empty_call;

void moray_nettle_note_empty_call(void) { saw_empty_call = true; }

// Nettle's own CFB makes empty calls too. A function that takes its length to be one block fails
// this test, and finds a block there.
static bool passes_length_on(nettle_cipher_func *f, const void *ctx) {
    uint8_t block[BLOCK] = {0};
    saw_empty_call = false;
    f(ctx, 0, block, block);
    explicit_bzero(block, sizeof block);
    return saw_empty_call;
}

bool moray_nettle_wrapped_xts(const void *ctx, const void *twk_ctx, nettle_cipher_func *f,
                              nettle_cipher_func *encf, const uint8_t *tweak, size_t length,
                              uint8_t *dst, const uint8_t *src) {
    if (length < 4 * BLOCK || length % BLOCK != 0 || !passes_length_on(f, ctx)) {
        return false;
    }
    uint8_t mask[BLOCK];
    encf(twk_ctx, BLOCK, mask, tweak);
    moray_raw_xts_with(f, ctx, mask, dst, src, length);
    explicit_bzero(mask, sizeof mask);
    return true;
}
