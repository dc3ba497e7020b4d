; Serpent, one block at a time, for any x86-64. It serves CBC encryption and the shortest calls.
;
; One block is a chain of dependent instructions, so latency counts for more than size. The circuits
; are searched for the shortest path through a whole round, knowing which words arrive early and
; which are needed first.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "abi.inc"
%include "batch.inc"
%include "schedules.inc"
%include "gen/serpent_shallow.inc"
%include "serpent_scalar.inc"

%define schedule    arg1
%define output      arg2
%define input       arg3
%define blocks      arg4
%define iv          arg5
%define previous    r15                 ; where the last ciphertext block is

;      block   its words               temporaries
RENAME x,      eax, ebx, ebp, r9d,     r10d, r11d, r12d, r13d, r14d

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
%macro ECB 2                            ; name, ENCRYPT or DECRYPT
FUNCTION %1, rbx, rbp, r12, r13, r14
.block:
    EACH_WORD mov, input, words(x)
    %2      x
    STORE_WORDS output, words(x)
    NEXT_BATCH 1, .block
END_FUNCTION
%endmacro

ECB moray_serpent_scalar_encrypt, ENCRYPT
ECB moray_serpent_scalar_decrypt, DECRYPT

; As ECB, with a fifth argument: uint8_t iv[16], which is left as the last ciphertext block.
FUNCTION moray_serpent_scalar_cbc_encrypt, rbx, rbp, r12, r13, r14, r15
    mov     previous, iv
.block:
    EACH_WORD mov, input, words(x)
    EACH_WORD xor, previous, words(x)
    ENCRYPT x
    STORE_WORDS output, words(x)
    mov     previous, output
    NEXT_BATCH 1, .block
    STORE_WORDS iv, words(x)
END_FUNCTION
