; Serpent on MMX, two blocks at a time: the dual stream's rounds, with one key in both halves.
;
; The derived schedule is the plain one with each word twice.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/mmx.inc"

%define PAIRED
%assign BATCH 2

%define schedule    eax
%define output      edx
%define input       esi
%define blocks      ecx

; void name(const void *paired, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is a positive multiple of 2.
%macro ECB 2                            ; name, ENCRYPT or DECRYPT
FUNCTION %1, esi
    mov     schedule, arg1
    mov     output, arg2
    mov     input, arg3
    mov     blocks, arg4
.batch:
    LOAD_BLOCKS input, input + BLOCK
    ROUNDS  %2, x
    STORE_BLOCKS output, output + BLOCK
    NEXT_BATCH BATCH, .batch
    LEAVE_MMX
END_FUNCTION
%endmacro

ECB moray_serpent_mmx_x2_encrypt, ENCRYPT
ECB moray_serpent_mmx_x2_decrypt, DECRYPT

; void moray_serpent_mmx_x2_derive(void *paired, const struct serpent_schedule *plain)
; Writes PAIRED_SCHEDULE bytes.
FUNCTION moray_serpent_mmx_x2_derive, esi
    mov     eax, arg1
    mov     edx, arg2
    mov     esi, edx
    PAIR_SUBKEYS eax, edx, esi, ecx
    LEAVE_MMX
END_FUNCTION
