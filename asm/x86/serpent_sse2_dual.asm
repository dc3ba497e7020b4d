; CBC encryption and CBC-MAC in one pass, in 32-bit code with SSE2. The low 64 bits of each register
; carry the cipher's stream, and the high 64 the MAC's.
;
; Each stream is one chain, so latency is all that counts, and a rotation made of two shifts and an
; OR has twice the latency of a real one. So a 64-bit element holds its word twice, and one shift of
; the element then rotates the upper copy. The zeros that it brings in spoil the lower copy from
; below, but no path through the linear transform shifts by more than 29 in all. So one shuffle a
; word, at the end of the round, is enough to make two good copies again. The rotation by 22 is a
; shift by 6, and a shuffle by 16.
;
; The subkeys are paired as they are needed, off the critical path. Nothing goes on the stack.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "gen/serpent_scalar_sse2.inc"
%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"

%define schedule        eax
%define mac_schedule    edx
%define output          edi
%define input           esi
%define blocks          ecx
%define chains          ebx

;      the words                   temporaries
RENAME xmm0, xmm1, xmm2, xmm3,     xmm4, xmm5, xmm6, xmm7

; Shuffles within each 64-bit element.
%assign LOWER_TWICE         0b10_10_00_00
%assign UPPER_TWICE         0b11_11_01_01
%assign UPPER_TURNED_TWICE  0b10_11_10_11   ; of 16-bit halves, so it also rotates by 16

; Loads words %4 and %4 + 1 of both keys' subkey %3. %1 gets the first twice. %2 gets the second as
; its upper copy only.
%macro BOTH_SUBKEYS 4
    movq    %2, [schedule + (%3) * SERPENT_SUBKEY + 4 * %4]
    movhps  %2, [mac_schedule + (%3) * SERPENT_SUBKEY + 4 * %4]
    pshufd  %1, %2, LOWER_TWICE
%endmacro

%macro ADD_SUBKEY 1
    BOTH_SUBKEYS t0, t1, %1, 0
    BOTH_SUBKEYS t2, t3, %1, 2
    pshufd  t1, t1, UPPER_TWICE
    pshufd  t3, t3, UPPER_TWICE
    pxor    w0, t0
    pxor    w1, t1
    pxor    w2, t2
    pxor    w3, t3
%endmacro

; The figures on the right count the spoilt bits at the bottom of the element. The order is the
; fastest found on Zen 3.
%macro TRANSFORM 1
    psllq   w2, 3                       ; 3
    BOTH_SUBKEYS t2, t3, %1, 2
    BOTH_SUBKEYS t0, t1, %1, 0
    psllq   w0, 13                      ; 13
    pxor    w1, w2
    pxor    w3, w2
    pxor    w1, w0                      ; 13
    pxor    t0, w0
    pslld   w0, 3                       ; 16
    pxor    w3, w0
    paddq   w1, w1                      ; 14
    psllq   w3, 7                       ; 23
    pxor    w2, t2
    pxor    t0, w1
    pxor    t1, w1
    pslld   w1, 7                       ; 21
    pxor    w2, w3
    pxor    t0, w3
    psllq   t0, 5                       ; 28
    pxor    w2, w1
    psllq   w2, 22 - 16                 ; 29
    pshufd  w1, t1, UPPER_TWICE
    pxor    w3, t3
    pshufd  w3, w3, UPPER_TWICE
    pshuflw w2, w2, UPPER_TURNED_TWICE
    pshufhw w2, w2, UPPER_TURNED_TWICE
    pshufd  w0, t0, UPPER_TWICE
%endmacro

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
; `blocks` is positive. `chains` is the IV and then the MAC, and is left ready for the next call.
FUNCTION moray_serpent_sse2_encrypt_and_mac, ebx, esi, edi
    mov     schedule, arg1
    mov     output, arg2
    mov     input, arg3
    mov     blocks, arg4
    mov     chains, arg5
    mov     mac_schedule, arg6
.block:
    movups  t0, [chains]
    movups  t1, [chains + BLOCK]
    movups  t2, [input]
    pxor    t0, t2
    pxor    t1, t2
    %assign n 0
    %rep 4                              ; word n of each stream, twice
        movaps  w%[n], t0
        shufps  w%[n], t1, n * 0b01_01_01_01
        %assign n n + 1
    %endrep
    SCALAR_ENCRYPT
    shufps  w0, w1, 0b10_00_10_00
    shufps  w2, w3, 0b10_00_10_00
    movaps  w1, w0
    shufps  w0, w2, 0b10_00_10_00       ; the ciphertext
    shufps  w1, w2, 0b11_01_11_01       ; the MAC
    movups  [chains], w0
    movups  [chains + BLOCK], w1
    movups  [output], w0
    NEXT_BATCH 1, .block
    %assign n 0
    %rep 8
        pxor    xmm%[n], xmm%[n]
        %assign n n + 1
    %endrep
END_FUNCTION
