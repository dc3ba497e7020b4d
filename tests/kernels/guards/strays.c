// Accesses of one byte that the guard pages of buffer_test.cpp must stop. The linker's --wrap puts
// these functions around the library's own, and MORAY_STRAY names the one that is switched on.
#define _DEFAULT_SOURCE  // for sigaction

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "key/key.h"
#include "schedules/serpent.h"

enum { STOPPED_THE_STRAY = 70, CRASHED_ELSEWHERE = 71 };

static volatile uint8_t *volatile target;

static void on_fault(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    _exit(info->si_addr == target ? STOPPED_THE_STRAY : CRASHED_ELSEWHERE);
}

// Nothing but a guard can notice it, as a write puts back what it read.
static void stray(const char *name, const void *buffer, ptrdiff_t offset) {
    const char *chosen = getenv("MORAY_STRAY");
    if (!chosen || strcmp(chosen, name) != 0) {
        return;
    }
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
    target = (volatile uint8_t *)buffer + offset;
    const uint8_t byte = *target;
    if (strstr(name, "write")) {
        *target = byte;
    }
    target = NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
moray_blocks_fn __real_moray_serpent_portable_decrypt, __wrap_moray_serpent_portable_decrypt;
moray_expand_fn __real_moray_serpent_expand, __wrap_moray_serpent_expand;
__typeof__(moray_cbc_decrypt) __real_moray_cbc_decrypt, __wrap_moray_cbc_decrypt;

void __wrap_moray_serpent_portable_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                           size_t blocks) {
    const ptrdiff_t len = (ptrdiff_t)blocks * MORAY_BLOCK_SIZE;
    if (out != in) {
        stray("read before the input", in, -1);
        stray("read after the input", in, len);
        stray("write before the output", out, -1);
        stray("write after the output", out, len);
    }
    stray("read before the key", schedule, -(ptrdiff_t)sizeof(moray_key) - 1);
    stray("read after the key", schedule, sizeof(struct serpent_schedule));
    stray("write to the key", schedule, 0);
    __real_moray_serpent_portable_decrypt(schedule, out, in, blocks);
}

moray_status __wrap_moray_cbc_decrypt(const moray_key *key, uint8_t iv[16], uint8_t *out,
                                      const uint8_t *in, size_t len) {
    stray("read before the IV", iv, -1);
    stray("write after the IV", iv, MORAY_BLOCK_SIZE);
    return __real_moray_cbc_decrypt(key, iv, out, in, len);
}

void __wrap_moray_serpent_expand(void *schedule, const uint8_t *bytes, size_t len,
                                 const moray_tables *tables) {
    stray("read before the key's bytes", bytes, -1);
    stray("read after the key's bytes", bytes, (ptrdiff_t)len);
    stray("write after the key object", schedule,
          (ptrdiff_t)(moray_key_size(MORAY_SERPENT, 0) - sizeof(moray_key)));
    __real_moray_serpent_expand(schedule, bytes, len, tables);
}
// NOLINTEND(bugprone-reserved-identifier)
