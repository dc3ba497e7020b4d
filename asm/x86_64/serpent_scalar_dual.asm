; CBC encryption and CBC-MAC in one pass, on general registers alone: two interleaved blocks, as in
; serpent_scalar_x2.asm, each under its own key. Block x is the cipher's, and y the MAC's.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/two_blocks.inc"

GENERAL_REGISTERS_ONLY

%define x_schedule  arg1
%define y_schedule  arg6

;      block   its words               temporaries
RENAME x,      eax, ebx, ecx, ebp,     r13d, r14d, r15d
RENAME y,      r8d, r10d, r11d, r12d

; No register is left for the other arguments, so they take turns in one.
%define input       arg3
%define pointer     arg2
%define output      qword [rsp]
%define blocks      qword [rsp + 8]
%define chains      qword [rsp + 16]

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
FUNCTION moray_serpent_scalar_encrypt_and_mac, rbx, rbp, r12, r13, r14, r15
    LOCALS  24
    mov     output, arg2
    mov     blocks, arg4
    mov     chains, arg5
.block:
    mov     pointer, chains
    EACH_WORD mov, input, words(x)
    EACH_WORD mov, input, words(y)
    EACH_WORD xor, pointer, words(x)
    EACH_WORD xor, pointer + BLOCK, words(y)
    ROUNDS  ENCRYPT, x, y
    STORE_WORDS pointer, words(x)
    STORE_WORDS pointer + BLOCK, words(y)
    mov     pointer, output
    STORE_WORDS pointer, words(x)
    NEXT_BATCH 1, .block
END_FUNCTION
