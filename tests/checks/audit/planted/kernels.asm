; Kernels that are never run, each with a fault that the audit must find. rows.c registers them.

%include "include/abi.inc"

%macro KERNEL 2+                        ; the name, its one instruction
FUNCTION moray_%1
    %2
END_FUNCTION
%endmacro

KERNEL sound,       vpshufb ymm0, ymm1, ymm2
KERNEL ssse3,       pshufb xmm0, xmm1
KERNEL evex,        vprold ymm0, ymm1, 1
KERNEL vbmi,        vpermb zmm0, zmm1, zmm2
KERNEL gfni,        vgf2p8affineqb ymm0, ymm1, ymm2, 0
KERNEL bmi,         andn eax, ecx, edx
KERNEL pshufw,      pshufw mm0, mm1, 0
KERNEL cmov,        cmovz eax, ecx
KERNEL long_nop,    nop dword [stack_pointer]
KERNEL endbr32,     endbr32
KERNEL dual,        pabsb xmm0, xmm1
KERNEL expand,      vpxor xmm0, xmm0, xmm0
KERNEL derive,      pmulld xmm0, xmm1
KERNEL compile,     popcnt eax, eax
KERNEL gather,      vpgatherdd ymm0, [stack_pointer + 4 * ymm1], ymm2
KERNEL scatter,     vpscatterdd [stack_pointer + 4 * zmm1]{k1}, zmm0
KERNEL divide,      div ecx
KERNEL caller,      call outer
KERNEL unlisted,    call moray_sound

SUBROUTINE outer
    jmp     inner
END_SUBROUTINE

SUBROUTINE inner
    palignr xmm0, xmm1, 4
END_SUBROUTINE

global moray_padless:function hidden
moray_padless:
    ret

section .rodata
template:
    LANDING_PAD
    ret
    movbe   eax, [stack_pointer]
    ret
TEMPLATE_SIZE equ $ - template
