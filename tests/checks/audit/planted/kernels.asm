; Kernels that are never run, each with a fault that the audit must find. rows.c registers them.

%include "include/abi.inc"

%macro KERNEL 2+                        ; the name, its one instruction
FUNCTION %1
    %2
END_FUNCTION
%endmacro

KERNEL moray_sound,     vpshufb ymm0, ymm1, ymm2
KERNEL moray_ssse3,     pshufb xmm0, xmm1
KERNEL moray_evex,      vprold ymm0, ymm1, 1
KERNEL moray_vbmi,      vpermb zmm0, zmm1, zmm2
KERNEL moray_gfni,      vgf2p8affineqb ymm0, ymm1, ymm2, 0
KERNEL moray_bmi,       andn eax, ecx, edx
KERNEL moray_pshufw,    pshufw mm0, mm1, 0
KERNEL moray_cmov,      cmovz eax, ecx
KERNEL moray_long_nop,  nop dword [stack_pointer]
KERNEL moray_endbr32,   endbr32
KERNEL moray_dual,      pabsb xmm0, xmm1
KERNEL moray_expand,    vpxor xmm0, xmm0, xmm0
KERNEL moray_derive,    pmulld xmm0, xmm1
KERNEL moray_compile,   popcnt eax, eax
KERNEL moray_gather,    vpgatherdd ymm0, [stack_pointer + 4 * ymm1], ymm2
KERNEL moray_scatter,   vpscatterdd [stack_pointer + 4 * zmm1]{k1}, zmm0
KERNEL moray_divide,    div ecx
KERNEL moray_caller,    call outer
KERNEL moray_unlisted,  call moray_sound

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
