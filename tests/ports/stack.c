// Prints the stack that the calls for many messages take, which are the library's deepest.
#include <moray.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGES = 69, LEN = 9 * MORAY_BLOCK_SIZE, PAINTED = 1 << 15, PAINT = 0xa7 };

static moray_cbc_message cbcs[MESSAGES];
static moray_cmac_message cmacs[MESSAGES];

// Paints the stack under its caller. Returns how deep the last paint had been disturbed.
static __attribute__((noinline)) size_t repaint(const void *top) {
    uint8_t frame[PAINTED];
    volatile uint8_t *stack = frame;
    __asm__("" : "+r"(stack));  // the compiler must not know that it is uninitialised
    size_t clean = 0;
    while (clean < PAINTED && stack[clean] == PAINT) {
        clean++;
    }
    for (size_t at = 0; at < PAINTED; at++) {
        stack[at] = PAINT;
    }
    return (uintptr_t)top - (uintptr_t)(stack + clean);
}

static __attribute__((noinline)) size_t stack_used(void) {
    const void *top = __builtin_frame_address(0);
    repaint(top);
    if (moray_cbc_encrypt_many(cbcs, MESSAGES) || moray_cmac_many(cmacs, MESSAGES)) {
        exit(1);
    }
    const volatile size_t used = repaint(top);  // and so no tail call
    return used;
}

static size_t deepest_under(moray_cipher cipher, unsigned flags) {
    static uint8_t texts[MESSAGES][LEN];
    static uint8_t chains[MESSAGES][MORAY_BLOCK_SIZE];
    moray_key *keys[2];
    if (moray_key_new(&keys[0], cipher, texts[0], 32, flags) ||
        moray_key_new(&keys[1], cipher, texts[1], 32, flags)) {
        exit(1);
    }
    size_t deepest = 0;
    for (size_t key_count = 1; key_count <= 2; key_count++) {
        for (size_t n = 0; n < MESSAGES; n++) {
            const moray_key *key = keys[n % key_count];
            cbcs[n] = (moray_cbc_message){key, chains[n], texts[n], texts[n], LEN};
            cmacs[n] = (moray_cmac_message){key, chains[n], MORAY_BLOCK_SIZE, texts[n], LEN};
        }
        stack_used();  // the first may bind libc's functions
        const size_t used = stack_used();
        deepest = used > deepest ? used : deepest;
    }
    moray_key_free(keys[0]);
    moray_key_free(keys[1]);
    return deepest;
}

int main(void) {
    const unsigned caps[] = {0, MORAY_MAX_ISA_AVX2, MORAY_MAX_ISA_PORTABLE};
    for (size_t cap = 0; cap < sizeof caps / sizeof *caps; cap++) {
        printf("%zu %zu\n", deepest_under(MORAY_TWOFISH, caps[cap]),
               deepest_under(MORAY_SERPENT, caps[cap]));
    }
    return 0;
}
