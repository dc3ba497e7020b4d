; Serpent, two interleaved blocks, for any x86-64.
;
; The second block fills the slots that the first one's dependencies leave empty, so the limit is
; the ALUs, and the circuits are searched for the fewest gates and copies. A third block would not
; fit the registers.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/two_blocks.inc"

GENERAL_REGISTERS_ONLY

%assign BATCH 2

%define x_schedule  arg1
%define y_schedule  arg1
%define output      arg2
%define input       arg3
%define blocks      arg4

;      block   its words               temporaries
RENAME x,      eax, ebx, ebp, r8d,     r13d, r14d, r15d
RENAME y,      r9d, r10d, r11d, r12d

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is a positive multiple of 2.
%macro ECB 2                            ; name, ENCRYPT or DECRYPT
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
.batch:
    EACH_WORD mov, input, words(x)
    EACH_WORD mov, input + BLOCK, words(y)
    ROUNDS  %2, x, y
    STORE_WORDS output, words(x)
    STORE_WORDS output + BLOCK, words(y)
    NEXT_BATCH BATCH, .batch
END_FUNCTION
%endmacro

ECB moray_serpent_scalar_x2_encrypt, ENCRYPT
ECB moray_serpent_scalar_x2_decrypt, DECRYPT
