; A helper of the C modes, declared in c_glue/base/reverse.h: the change of byte order for
; MORAY_SERPENT_REVERSED.
;
; It is in assembly for the reason that secrets.asm is. It needs only bswap, which the 486 has.
;
; Leaks: nothing. No branch or address depends on the data.

%include "include/abi.inc"
%include "include/batch.inc"

GENERAL_REGISTERS_ONLY

%if POINTER == 8
    %define output  arg1
    %define input   arg2
    %define len     arg3
    %define front   rax
    %define back    rcx
%else
    %define output  edi
    %define input   esi
    %define len     edx
    %define front   eax
    %define back    ecx
%endif

; The word %1 bytes from a block's start changes places with the one as far from its end.
%macro MIRROR_WORDS 1
    mov     front, [input + %1]
    mov     back, [input + BLOCK - POINTER - %1]
    bswap   front
    bswap   back
    mov     [output + %1], back
    mov     [output + BLOCK - POINTER - %1], front
%endmacro

; void moray_reverse_blocks(uint8_t *output, const uint8_t *input, size_t len)
; Reverses the bytes of each block. `len` is a positive multiple of 16, and `output` may be `input`.
%if POINTER == 8
FUNCTION moray_reverse_blocks
%else
FUNCTION moray_reverse_blocks, esi, edi
    mov     output, arg1
    mov     input, arg2
    mov     len, arg3
%endif
.block:
    MIRROR_WORDS 0
    %if POINTER == 4
        MIRROR_WORDS 4
    %endif
    add     input, BLOCK
    add     output, BLOCK
    sub     len, BLOCK
    ja      .block
END_FUNCTION
