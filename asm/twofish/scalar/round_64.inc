; A Twofish round of one block on general registers, for the least latency.
;
; A round is one chain: cut a word into bytes, read four tables, XOR, add, XOR, rotate. Spare ALUs
; shorten it. The four reads are XORed as a tree. One of g's two inputs has just been rotated and is
; a cycle late, so the other goes first, and its result takes both subkeys while it waits.

%include "twofish/scalar/common.inc"

; The block, in the four registers whose second byte can be named.
%define a               eax
%define b               ebx
%define c               ecx
%define d               edx

%define t0              r9d
%define t1              r10d
%define schedule        r11
%define f0              esi
%define f1              edi
; G clobbers f0 and f1, and also ebp and r8d.

; The options below full have longer rounds, which loop in pairs. For those, the including file
; defines `fixed_tables`, and `subkeys`: the schedule, moved on by the rounds done.
%define looped          (keying > FULL)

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
    DESCEND %3, esi, edi, r8d, ebp
    LAND    mov, %1, %3, esi
    LAND    xor, %1, %3 + 1, edi
    LAND    mov, ebp, %3 + 3, ebp
    LAND    xor, ebp, %3 + 2, r8d
    xor     %1, ebp
%endmacro

%macro LOAD_SUBKEYS 1                   ; the rounds done, in this turn of the loop
    %if looped
        mov     rbp, subkeys
        mov     f0, [rbp + round_subkey(round_after(%1), 0)]
        mov     f1, [rbp + round_subkey(round_after(%1), 1)]
    %else
        SUBKEY  mov, f0, round_subkey(round_after(%1), 0)
        SUBKEY  mov, f1, round_subkey(round_after(%1), 1)
    %endif
%endmacro

; F's two words are t0 + t1 and t0 + 2 * t1, each plus a subkey.
;   %1      as for LOAD_SUBKEYS
;   %2, %3  in
;   %4, %5  in, out
%macro ROUND 5
    %if direction == ENCRYPTING
        G       t1, %3, 1
        G       t0, %2, 0
        rol     %5, 1
        LOAD_SUBKEYS %1
        add     f0, t1
        lea     f1, [whole(f1) + 2 * whole(t1)]
        add     f1, t0
        add     f0, t0
        xor     %5, f1
        xor     %4, f0
        ror     %4, 1
    %else
        G       t0, %2, 0
        G       t1, %3, 1
        rol     %4, 1
        LOAD_SUBKEYS %1
        add     f0, t0
        add     f1, t0
        lea     f1, [whole(f1) + 2 * whole(t1)]
        add     f0, t1
        xor     %4, f0
        xor     %5, f1
        ror     %5, 1
    %endif
%endmacro

; Takes the last ciphertext block as c, d, a, b, and leaves as a, b, c, d its whitened sum with the
; block at %1. The first round reads the half that the last one did not change, so the two overlap.
%macro CHAIN 1
    EACH_WORD   mov, %1, esi, edi, t0, t1
    WHITEN      first_whitening, esi, edi, t0, t1
    xor     esi, c
    xor     edi, d
    xor     t0, a
    xor     t1, b
    mov     a, esi
    mov     b, edi
    mov     c, t0
    mov     d, t1
%endmacro
