; Twofish with full keying, two interleaved blocks, for any x86-64.
;
; One block's table reads wait in the shadow of the other's arithmetic.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%include "abi.inc"
%include "schedules.inc"
%include "twofish_scalar.inc"

%assign BATCH 2

%define x_left      r8d, r9d
%define x_right     r10d, r11d
%define y_left      r12d, r13d
%define y_right     r14d, r15d
%define t0          ecx
%define t1          edx
%define schedule    rbp
; eax, ebx, esi and edi are temporaries.

struc locals
    .output:    resq 1
    .input:     resq 1
    .blocks:    resq 1
endstruc

;   %1  out     g of the word rotated left by %3 bytes
;   %2  in      the word
%macro G 3
    mov     eax, %2
    movzx   esi, al
    movzx   edi, ah
    shr     eax, 16
    mov     %1, table(%3, rsi)
    xor     %1, table(%3 + 1, rdi)
    movzx   esi, al
    movzx   edi, ah
    xor     %1, table(%3 + 2, rsi)
    xor     %1, table(%3 + 3, rdi)
%endmacro

; Leaves the function F of round %1 and the words %2 and %3 in t0 and t1.
%macro F 3
    G       t0, %2, 0
    G       t1, %3, 1
    add     t0, t1
    add     t1, round_subkey(%1, 1)
    add     t1, t0
    add     t0, round_subkey(%1, 0)
%endmacro

;   %1      the round
;   %2, %3  in
;   %4, %5  in, out
%macro ENCRYPT_ROUND 5
    F       %1, %2, %3
    rol     %5, 1
    xor     %4, t0
    xor     %5, t1
    ror     %4, 1
%endmacro

%macro DECRYPT_ROUND 5
    F       %1, %2, %3
    rol     %4, 1
    xor     %4, t0
    xor     %5, t1
    ror     %5, 1
%endmacro

; void name(const struct twofish_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is a positive multiple of 2.
;   %1      the name
;   %2      ENCRYPT_ROUND or DECRYPT_ROUND
;   %3, %4  the first round, and the step to the next
;   %5, %6  the first and last whitening
%macro ECB 6
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
    LOCALS  locals_size
    mov     schedule, arg1
    mov     [rsp + locals.output], arg2
    mov     [rsp + locals.input], arg3
    mov     [rsp + locals.blocks], arg4
.batch:
    mov     rsi, [rsp + locals.input]
    LOAD_BLOCK rsi, %5, x_left, x_right
    LOAD_BLOCK rsi + BLOCK, %5, y_left, y_right

    %assign %%round %3
    %rep TWOFISH_ROUNDS / 2
        %2  %%round, x_left, x_right
        %2  %%round, y_left, y_right
        %2  %%round + %4, x_right, x_left
        %2  %%round + %4, y_right, y_left
        %assign %%round %%round + 2 * %4
    %endrep

    mov     rdi, [rsp + locals.output]
    STORE_BLOCK rdi, %6, x_right, x_left
    STORE_BLOCK rdi + BLOCK, %6, y_right, y_left
    add     qword [rsp + locals.input], BATCH * BLOCK
    add     qword [rsp + locals.output], BATCH * BLOCK
    sub     qword [rsp + locals.blocks], BATCH
    jnz     .batch
END_FUNCTION
%endmacro

ECB moray_twofish_scalar_x2_encrypt, ENCRYPT_ROUND, 0, 1, \
    twofish.input_whitening, twofish.output_whitening
ECB moray_twofish_scalar_x2_decrypt, DECRYPT_ROUND, TWOFISH_ROUNDS - 1, -1, \
    twofish.output_whitening, twofish.input_whitening
