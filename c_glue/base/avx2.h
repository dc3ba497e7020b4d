// For the few loops in C that are also compiled for AVX2, and run so beside a kernel that needs it.
#ifndef MORAY_AVX2_H
#define MORAY_AVX2_H

// GCC for Windows does not align the stack for 256-bit values.
#if (defined __x86_64__ || defined __i386__) && !defined _WIN32
#define AVX2_IN_C 1
#define WITH_AVX2 __attribute__((target("avx2")))

// Ends such a function, as erase_traces clears only what a baseline CPU has.
#ifdef __x86_64__
#define ERASE_VECTORS() __builtin_ia32_vzeroupper()
#else
#define ERASE_VECTORS() __builtin_ia32_vzeroall()
#endif
#else
#define AVX2_IN_C 0
#endif

#endif
