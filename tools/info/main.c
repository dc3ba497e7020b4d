// moray-info: what the library does on this machine.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "tools/support/aead_answers.h"
#include "tools/support/answers.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: moray-info [--missing-kernels | --help]\n"
    "\n"
    "Shows the CPU and the kernels that each kind of key would get. Then tests each kernel that\n"
    "the CPU can run on known answers, whatever MORAY_MAX_ISA says.\n"
    "\n"
    "  --missing-kernels  only list the kernels that this CPU cannot run, one a line\n"
    "  --help             show this text\n"
    "\n"
    "The exit status is 1 if a kernel is wrong or output fails, and 2 for a bad argument.\n";

static bool report_and_test(void) {
    print_cpu();
    print_environment();
    print_keys();
    printf("\nKernels, and their self-test\n");
    bool right = check_answers((const moray_tables *[TABLE_KINDS]){NULL});
    right &= check_aead_answers();
    printf("\n%s\n", right ? "All answers are right." : "FAILED: wrong answers");
    return right;
}

static int refuse(const char *fault, const char *argument) {
    (void)fprintf(stderr, "moray-info: %s argument '%s': try --help\n", fault, argument);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IONBF, 0);  // so that a kernel that crashes has been named
    bool right = true;
    if (argc > 2) {
        return refuse("extra", argv[2]);
    }
    if (argc < 2) {
        right = report_and_test();
    } else if (strcmp(argv[1], "--missing-kernels") == 0) {
        print_missing_kernels();
    } else if (strcmp(argv[1], "--help") == 0) {
        printf("%s", usage);
    } else {
        return refuse("unknown", argv[1]);
    }
    if (ferror(stdout)) {
        (void)fprintf(stderr, "moray-info: cannot write the output\n");
        return EXIT_FAILURE;
    }
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
