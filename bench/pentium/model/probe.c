// Links the library's i386 kernels into a static program, whose functions the model calls in an
// emulator. Run natively, it writes the large tables, which the emulator would be slow to build.
#include <stdio.h>
#include <stdlib.h>

#include "schedules/twofish_large.h"
#include "tools/support/ladders.h"

// kernels.py reads these fields as 32-bit words, in this order. A missing entry point is 0.
struct description {
    const char *name;
    size_t batch;
    size_t schedule_size;
    size_t derived_size;
    size_t code_size;
    moray_expand_fn *expand;
    moray_derive_fn *derive;
    moray_compile_fn *compile;
    moray_blocks_fn *ecb[2];
    moray_chained_fn *cbc[2];
    moray_dual_fn *cbc_and_mac[2];
};

const struct description *probe_describe(moray_cipher cipher, size_t index);

static struct description described(const char *name, struct moray_ladder ladder) {
    const struct moray_layout *layout = moray_narrowest(&ladder)->layout;
    const struct moray_set_up_plan plan = moray_plan_set_up(&ladder, 0);
    return (struct description){.name = name,
                                .batch = 1,
                                .schedule_size = plan.derived_at,
                                .derived_size = layout->size,
                                .code_size = MORAY_CODE_SIZE,
                                .expand = plan.expand,
                                .derive = plan.derive,
                                .compile = layout->compile};
}

// A cipher's kernels, then its dual-stream kernels, then NULL.
const struct description *probe_describe(moray_cipher cipher, size_t index) {
    static struct description result;
    const struct moray_registry *registry = moray_registry_of(cipher);
    if (index >= registry->kernel_count + registry->dual_count) {
        return NULL;
    }
    if (index < registry->kernel_count) {
        const struct moray_kernel *kernel = &registry->kernels[index];
        result = described(kernel->name, ladder_alone(cipher, kernel));
        result.batch = kernel->batch;
        for (int direction = MORAY_ENCRYPT; direction <= MORAY_DECRYPT; direction++) {
            result.ecb[direction] = kernel->ecb[direction];
            result.cbc[direction] = kernel->cbc[direction];
        }
    } else {
        const struct moray_dual_kernel *dual = &registry->duals[index - registry->kernel_count];
        result = described(dual->name, ladder_beside(cipher, dual));
        result.cbc_and_mac[MORAY_ENCRYPT] = dual->cbc_and_mac[MORAY_ENCRYPT];
        result.cbc_and_mac[MORAY_DECRYPT] = dual->cbc_and_mac[MORAY_DECRYPT];
    }
    return &result;
}

// The linker puts these two in place of libc's, which work only once its start-up code has run.
void *probe_memcpy(void *to, const void *from, size_t size) __asm__("__wrap_memcpy");
void *probe_memset(void *to, int byte, size_t size) __asm__("__wrap_memset");

void *probe_memcpy(void *to, const void *from, size_t size) {
    void *next = to;
    __asm__ volatile("rep movsb" : "+D"(next), "+S"(from), "+c"(size) : : "memory");
    return to;
}

void *probe_memset(void *to, int byte, size_t size) {
    void *next = to;
    __asm__ volatile("rep stosb" : "+D"(next), "+c"(size) : "a"(byte) : "memory");
    return to;
}

int main(int count, char **arguments) {
    moray_tables_kind kind = count == 2 ? (moray_tables_kind)strtoul(arguments[1], NULL, 10) : 0;
    moray_tables *tables = NULL;
    moray_status status = moray_tables_new(&tables, kind);
    if (status != MORAY_OK) {
        (void)fprintf(stderr, "%s\n", moray_status_message(status));
        return EXIT_FAILURE;
    }
    size_t written = fwrite(tables, moray_tables_size(kind), 1, stdout);
    moray_tables_free(tables);
    return written == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
