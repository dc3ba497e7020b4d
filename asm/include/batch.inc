; The outer loop of every kernel. The including file defines `input`, `output` and `blocks`.

%assign BLOCK 16

; Steps past %1 blocks, and goes back to %2 if any are left.
%macro NEXT_BATCH 2
    add     input, %1 * BLOCK
    add     output, %1 * BLOCK
    sub     blocks, %1
    jnz     %2
%endmacro
