; The outer loop of every kernel.
;
; Needs:   the registers `input`, `output` and `blocks`, by the time of NEXT_BATCH
; Defines: BLOCK, NEXT_BATCH

%ifndef INCLUDE_BATCH_INC
%define INCLUDE_BATCH_INC

%assign BLOCK 16

; Steps past %1 blocks, and goes back to %2 if any are left.
%macro NEXT_BATCH 2
    add     input, %1 * BLOCK
    add     output, %1 * BLOCK
    sub     blocks, %1
    jnz     %2
%endmacro

%endif
