// Uses each plug-in that its arguments name, twice over. It has no host of its own, and fails if it
// can see one.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define TEXT_OF(name) #name
#define TEXT(name) TEXT_OF(name)

__attribute__((weak)) void FUNCTION(void);

int main(int argc, char **argv) {
    if (FUNCTION || dlsym(dlopen(NULL, RTLD_NOW), TEXT(FUNCTION))) {
        (void)fputs("there seems to be a host\n", stderr);
        return EXIT_FAILURE;
    }
    for (int turn = 0; turn < 2 * (argc - 1); turn++) {
        void *plug_in = dlopen(argv[1 + turn % (argc - 1)], RTLD_NOW | RTLD_LOCAL);
        if (!plug_in) {
            (void)fputs(dlerror(), stderr);
            return EXIT_FAILURE;
        }
        (__extension__(void (*)(void *, void *, void *)) dlsym(plug_in, "use"))(NULL, NULL, NULL);
        dlclose(plug_in);
    }
    return EXIT_SUCCESS;
}
