// What the library and the compiler ask of libc. Whole words move at once, since set-up is timed.
#include <stdint.h>
#include <string.h>

void *memcpy(void *to, const void *from, size_t size) {
    void *next = to;
    size_t words = size / 4;
    __asm__ volatile("rep movsl; mov %3, %2; rep movsb"
                     : "+&D"(next), "+&S"(from), "+&c"(words)
                     : "r"(size % 4)
                     : "memory");
    return to;
}

void *memset(void *to, int byte, size_t size) {
    void *next = to;
    size_t words = size / 4;
    __asm__ volatile("rep stosl; mov %3, %1; rep stosb"
                     : "+&D"(next), "+&c"(words)
                     : "a"((uint8_t)byte * 0x01010101U), "r"(size % 4)
                     : "memory");
    return to;
}
