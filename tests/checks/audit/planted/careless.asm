; An object written without abi.inc: it has neither of its notes, and each fault below.

section .text
global encrypt:function
encrypt:
    ret
%ifidn __?OUTPUT_FORMAT?__, elf64
    dq      scratch
%else
    dd      scratch
%endif

section .bss
scratch:
    resb    16

section .rodata
    times 32 * 1024 dq 0

section .patched write exec
    ret
