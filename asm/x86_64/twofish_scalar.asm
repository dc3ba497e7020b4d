; Twofish with full keying, one block at a time, for any x86-64. It serves CBC encryption and the
; shortest calls.
;
; A round is one chain: cut a word into bytes, read four tables, XOR, add, XOR, rotate. Spare ALUs
; shorten it. The four reads are XORed as a tree. One of g's two inputs has just been rotated and is
; a cycle late, so the other goes first, and its result takes both subkeys while it waits.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%include "abi.inc"
%include "batch.inc"
%include "schedules.inc"
%include "twofish_scalar.inc"

; The block, in the four registers whose second byte can be named.
%define a           eax
%define b           ebx
%define c           ecx
%define d           edx
%define byte0(word) BYTE0_ %+ word
%define byte1(word) BYTE1_ %+ word
%define BYTE0_eax   al
%define BYTE1_eax   ah
%define BYTE0_ebx   bl
%define BYTE1_ebx   bh
%define BYTE0_ecx   cl
%define BYTE1_ecx   ch
%define BYTE0_edx   dl
%define BYTE1_edx   dh

%define t0          r9d
%define t1          r10d
%define t1_wide     r10
%define schedule    r11
%define output      r12
%define input       r13
%define blocks      r14
%define iv          r15
%define f0          esi
%define f1          edi
%define f1_wide     rdi
; G clobbers f0 and f1, and also ebp and r8d.

;   %1  out     g of the word rotated left by %3 bytes
;   %2  in      the word
%macro G 3
    mov     r8d, %2
    shr     r8d, 16
    movzx   esi, byte0(%2)
    movzx   edi, byte1(%2)
    mov     ebp, %2
    shr     ebp, 24
    movzx   r8d, r8b
    mov     %1, table(%3, rsi)
    xor     %1, table(%3 + 1, rdi)
    mov     ebp, table(%3 + 3, rbp)
    xor     ebp, table(%3 + 2, r8)
    xor     %1, ebp
%endmacro

; F's two words are t0 + t1 and t0 + 2 * t1, each plus a subkey.
;   %1      the round
;   %2, %3  in
;   %4, %5  in, out
%macro ENCRYPT_ROUND 5
    G       t1, %3, 1
    G       t0, %2, 0
    rol     %5, 1
    mov     f0, round_subkey(%1, 0)
    mov     f1, round_subkey(%1, 1)
    add     f0, t1
    lea     f1, [f1_wide + 2 * t1_wide]
    add     f1, t0
    add     f0, t0
    xor     %5, f1
    xor     %4, f0
    ror     %4, 1
%endmacro

%macro DECRYPT_ROUND 5
    G       t0, %2, 0
    G       t1, %3, 1
    rol     %4, 1
    mov     f0, round_subkey(%1, 0)
    mov     f1, round_subkey(%1, 1)
    add     f0, t0
    add     f1, t0
    lea     f1, [f1_wide + 2 * t1_wide]
    add     f0, t1
    xor     %4, f0
    xor     %5, f1
    ror     %5, 1
%endmacro

; Each takes the whitened block as a, b, c, d and leaves it as c, d, a, b.
%macro ENCRYPT 0
    %assign %%round 0
    %rep TWOFISH_ROUNDS / 2
        ENCRYPT_ROUND %%round, a, b, c, d
        ENCRYPT_ROUND %%round + 1, c, d, a, b
        %assign %%round %%round + 2
    %endrep
%endmacro

%macro DECRYPT 0
    %assign %%round TWOFISH_ROUNDS
    %rep TWOFISH_ROUNDS / 2
        %assign %%round %%round - 2
        DECRYPT_ROUND %%round + 1, a, b, c, d
        DECRYPT_ROUND %%round, c, d, a, b
    %endrep
%endmacro

%macro TAKE_ARGUMENTS 0
    mov     schedule, arg1
    mov     output, arg2
    mov     input, arg3
    mov     blocks, arg4
%endmacro

; void name(const struct twofish_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
%macro ECB 4                            ; name, ENCRYPT or DECRYPT, first and last whitening
FUNCTION %1, rbx, rbp, r12, r13, r14
    TAKE_ARGUMENTS
.block:
    LOAD_BLOCK input, %3, a, b, c, d
    %2
    STORE_BLOCK output, %4, c, d, a, b
    NEXT_BATCH 1, .block
END_FUNCTION
%endmacro

ECB moray_twofish_scalar_encrypt, ENCRYPT, twofish.input_whitening, twofish.output_whitening
ECB moray_twofish_scalar_decrypt, DECRYPT, twofish.output_whitening, twofish.input_whitening

; As ECB, with a fifth argument: uint8_t iv[16], which is left as the last ciphertext block.
; A block's first round reads the half that the last block's final round did not change, so the CPU
; runs those two rounds at once.
FUNCTION moray_twofish_scalar_cbc_encrypt, rbx, rbp, r12, r13, r14, r15
    TAKE_ARGUMENTS
    mov     iv, arg5
    EACH_WORD mov, iv, c, d, a, b
.block:
    LOAD_BLOCK input, twofish.input_whitening, esi, edi, t0, t1
    xor     esi, c
    xor     edi, d
    xor     t0, a
    xor     t1, b
    mov     a, esi
    mov     b, edi
    mov     c, t0
    mov     d, t1
    ENCRYPT
    STORE_BLOCK output, twofish.output_whitening, c, d, a, b
    NEXT_BATCH 1, .block
    STORE_WORDS iv, c, d, a, b
END_FUNCTION
