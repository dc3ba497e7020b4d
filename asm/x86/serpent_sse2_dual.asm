; CBC encryption and CBC-MAC in one pass, in 32-bit code with SSE2. The low 64 bits of each register
; carry the cipher's stream, and the high 64 the MAC's.
;
; Each stream is one chain, so latency is all that counts, and a rotation made of two shifts and an
; OR has twice the latency of a real one. So a lane holds its word twice, and one 64-bit shift then
; rotates the upper copy. The zeros that it brings in spoil the lower copy from below, but no path
; through the linear transform shifts by more than 29 in all. One shuffle a word, at the end of the
; round, makes two good copies again. The rotation by 22 is a shift by 6, and a shuffle by 16.
;
; The subkeys are paired as they are needed, off the critical path. Nothing goes on the stack.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "include/abi.inc"
%include "include/batch.inc"
%include "gen/serpent_sse2.inc"
%include "serpent/scalar/rounds.inc"

%define schedule        eax
%define mac_schedule    edx
%define output          edi
%define input           esi
%define blocks          ecx
%define chains          ebx

;      block   its words                   temporaries
RENAME x,      xmm0, xmm1, xmm2, xmm3,     xmm4, xmm5, xmm6, xmm7

; Shuffles within each lane.
%assign LOWER_TWICE         0b10_10_00_00
%assign UPPER_TWICE         0b11_11_01_01
%assign UPPER_TURNED_TWICE  0b10_11_10_11   ; of 16-bit halves, so it also rotates by 16

; Loads words %4 and %4 + 1 of both keys' subkey %3. %1 gets the first twice. %2 gets the second as
; its upper copy only.
%macro SUBKEY_WORDS 4
    movq    %2, [schedule + (%3) * SERPENT_SUBKEY + 4 * %4]
    movhps  %2, [mac_schedule + (%3) * SERPENT_SUBKEY + 4 * %4]
    pshufd  %1, %2, LOWER_TWICE
%endmacro

%macro ADD_SUBKEY 2
    SUBKEY_WORDS t0, t1, %2, 0
    SUBKEY_WORDS t2, t3, %2, 2
    pshufd  t1, t1, UPPER_TWICE
    pshufd  t3, t3, UPPER_TWICE
    pxor    x0, t0
    pxor    x1, t1
    pxor    x2, t2
    pxor    x3, t3
%endmacro

; The figures on the right count the spoilt bits at the bottom of the lane. The order is the fastest
; found on Zen 3.
%macro TRANSFORM 2
    psllq   x2, 3                       ; 3
    SUBKEY_WORDS t2, t3, %2, 2
    SUBKEY_WORDS t0, t1, %2, 0
    psllq   x0, 13                      ; 13
    pxor    x1, x2
    pxor    x3, x2
    pxor    x1, x0                      ; 13
    pxor    t0, x0
    pslld   x0, 3                       ; 16
    pxor    x3, x0
    paddq   x1, x1                      ; 14
    psllq   x3, 7                       ; 23
    pxor    x2, t2
    pxor    t0, x1
    pxor    t1, x1
    pslld   x1, 7                       ; 21
    pxor    x2, x3
    pxor    t0, x3
    psllq   t0, 5                       ; 28
    pxor    x2, x1
    psllq   x2, 22 - 16                 ; 29
    pshufd  x1, t1, UPPER_TWICE
    pxor    x3, t3
    pshufd  x3, x3, UPPER_TWICE
    pshuflw x2, x2, UPPER_TURNED_TWICE
    pshufhw x2, x2, UPPER_TURNED_TWICE
    pshufd  x0, t0, UPPER_TWICE
%endmacro

; x = the block in t0 in the low lanes, and the block in t1 in the high.
%macro SPREAD 0
    %assign %%n 0
    %rep 4
        movaps  x%[%%n], t0
        shufps  x%[%%n], t1, %%n * 0b01_01_01_01
        %assign %%n %%n + 1
    %endrep
%endmacro

; x0 = the block in the low lanes, and x1 = the block in the high.
%macro GATHER 0
    shufps  x0, x1, 0b10_00_10_00
    shufps  x2, x3, 0b10_00_10_00
    movaps  x1, x0
    shufps  x0, x2, 0b10_00_10_00
    shufps  x1, x2, 0b11_01_11_01
%endmacro

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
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
    SPREAD
    ROUNDS  ENCRYPT, x
    GATHER
    movups  [chains], x0
    movups  [chains + BLOCK], x1
    movups  [output], x0
    NEXT_BATCH 1, .block
    %assign n 0
    %rep 8
        pxor    xmm%[n], xmm%[n]
        %assign n n + 1
    %endrep
END_FUNCTION
