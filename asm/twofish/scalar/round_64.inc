; A Twofish round of one block on x86-64, for the least latency.
;
; A round is one chain: cut a word into bytes, read four tables, XOR, add, XOR, rotate. Spare ALUs
; shorten it. The four reads are XORed as a tree. One of g's two inputs has just been rotated and is
; a cycle late, so the other goes first, and its result takes both subkeys while it waits.
; Starting with the late word is slower, even with a second rotation to hasten it.
;
; Needs:   schedule, a register. Below full keying also fixed_tables, and subkeys: the schedule,
;          moved on by the rounds done.
; Defines: a, b, c, d, looped, ROUND_64, CHAIN_BLOCK

%ifndef TWOFISH_SCALAR_ROUND_64_INC
%define TWOFISH_SCALAR_ROUND_64_INC

%include "include/registers.inc"
%include "include/scalar.inc"
%include "twofish/direction.inc"
%include "twofish/scalar/keying.inc"

; The block, in the four registers whose second byte can be named.
%define a               eax
%define b               ebx
%define c               ecx
%define d               edx

%define g0              r9d
%define g1              r10d
%define f0              esi
%define f1              edi
; FAST_G clobbers f0 and f1, and also ebp and r8d.

; The options below full have longer rounds, which loop in pairs.
%define looped          (keying > FULL)

;   %1  out     g of the word rotated left by %3 bytes
;   %2  in      the word
%macro FAST_G 3
    mov     r8d, %2
    shr     r8d, 16
    movzx   esi, byte0(%2)
    movzx   edi, byte1(%2)
    mov     ebp, %2
    shr     ebp, 24
    movzx   r8d, r8b
    DESCEND %3, esi, edi, r8d, ebp
    LAND    mov, %1, %3, esi
    LAND    xor, %1, %3 + 1, edi
    LAND    mov, ebp, %3 + 3, ebp
    LAND    xor, ebp, %3 + 2, r8d
    xor     %1, ebp
%endmacro

%macro LOAD_ROUND_KEYS 1                ; the rounds done, in this turn of the loop
    %if looped
        mov     rbp, subkeys
        mov     f0, [rbp + round_subkey(round_after(%1), 0)]
        mov     f1, [rbp + round_subkey(round_after(%1), 1)]
    %else
        SUBKEY  mov, f0, round_subkey(round_after(%1), 0)
        SUBKEY  mov, f1, round_subkey(round_after(%1), 1)
    %endif
%endmacro

; F's two words are g0 + g1 and g0 + 2 * g1, each plus a subkey.
;   %1      as for LOAD_ROUND_KEYS
;   %2, %3  in
;   %4, %5  in, out
%macro ROUND_64 5
    %if direction == ENCRYPTING
        FAST_G  g1, %3, 1
        FAST_G  g0, %2, 0
        rol     %5, 1
        LOAD_ROUND_KEYS %1
        add     f0, g1
        lea     f1, [whole(f1) + 2 * whole(g1)]
        add     f1, g0
        add     f0, g0
        xor     %5, f1
        xor     %4, f0
        ror     %4, 1
    %else
        FAST_G  g0, %2, 0
        FAST_G  g1, %3, 1
        rol     %4, 1
        LOAD_ROUND_KEYS %1
        add     f0, g0
        add     f1, g0
        lea     f1, [whole(f1) + 2 * whole(g1)]
        add     f0, g1
        xor     %4, f0
        xor     %5, f1
        ror     %5, 1
    %endif
%endmacro

; Takes the last ciphertext block as c, d, a, b, and leaves as a, b, c, d its whitened sum with the
; block at %1. The first round reads the half that the last one did not change, so the two overlap.
%macro CHAIN_BLOCK 1
    EACH_WORD   mov, %1, esi, edi, g0, g1
    WHITEN_WORDS first_whitening, esi, edi, g0, g1
    xor     esi, c
    xor     edi, d
    xor     g0, a
    xor     g1, b
    mov     a, esi
    mov     b, edi
    mov     c, g0
    mov     d, g1
%endmacro

%endif
