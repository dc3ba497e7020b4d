; Serpent on MMX, two blocks at a time: the rounds of serpent/scalar/mmx.inc, with one key in both
; halves. The derived schedule is the plain one with each word twice.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%define PAIRED
%assign BATCH 2

%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/mmx.inc"
%include "serpent/scalar/rounds.inc"

%define schedule    eax
%define output      edx
%define input       esi
%define blocks      ecx

; void name(const void *paired, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is a positive multiple of 2, and `output` may be `input`.
%macro MMX_ECB 2                        ; name, SCALAR_ENCRYPT or SCALAR_DECRYPT
FUNCTION %1, esi
    mov     schedule, arg1
    mov     output, arg2
    mov     input, arg3
    mov     blocks, arg4
.batch:
    LOAD_TWO_BLOCKS input, input + BLOCK
    %2
    STORE_TWO_BLOCKS output, output + BLOCK
    NEXT_BATCH BATCH, .batch
    LEAVE_MMX
END_FUNCTION
%endmacro

MMX_ECB moray_serpent_mmx_x2_encrypt, SCALAR_ENCRYPT
MMX_ECB moray_serpent_mmx_x2_decrypt, SCALAR_DECRYPT

; void moray_serpent_mmx_x2_derive(void *paired, const struct serpent_schedule *plain)
; Writes PAIRED_SCHEDULE bytes.
FUNCTION moray_serpent_mmx_x2_derive, esi
    mov     eax, arg1
    mov     edx, arg2
    mov     esi, edx
    PAIR_SUBKEYS eax, edx, esi, ecx
    LEAVE_MMX
END_FUNCTION
