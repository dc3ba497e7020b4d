; Serpent with a block in each 32-bit lane, on SSE2, AVX2 or AVX-512. The including file sets
; VECTOR and PARTS.
;
; Four vectors of blocks are transposed into four vectors of words, and the rounds are then the
; scalar ones. A round is mostly one chain, so PARTS such sets go through it side by side. The
; subkeys are broadcast from the plain schedule, and no state goes to memory.
;
;     v0 up       x0 to x3, of PARTS registers each
;     after them  y0 to y3, as many again
;
; Operations a round, for each part:
;
;                 S-box   rotations, shifts   XORs, with the subkey   in all  copies
;     SSE2        14.1    20                  12                      46.1    10.1
;     AVX-512     7.3     8                   8                       23.3    7.1
;
; SSE2 also has four shuffles a round, for the subkey.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "serpent/vector/words.inc"
%include "serpent/vector/word_steps.inc"

%define SUBKEY_SIZE     SERPENT_SUBKEY
%assign GROUP_VECTORS   4 * PARTS
%assign BATCH           GROUP_VECTORS * LANES
%assign CORE_FRAME      0

%if VECTOR == 64
    %define EVERY_WORD  {1to16}
%else
    %define EVERY_WORD  {1to8}
%endif

; The one group stays in its registers.
%macro PUT_GROUP 1
%endmacro
%macro GET_GROUP 1
%endmacro

%macro SHL_WORD 3
    EACH_PART vpslld of(%1), of(%2), %3
%endmacro

%macro ROL_WORD 2
    %ifdef HAS_AVX512
        EACH_PART vprold of(%1), of(%1), %2
    %else
        EACH_PART vpsrld of(y1), of(%1), 32 - (%2)
        %if %2 == 1
            EACH_PART vpaddd of(%1), of(%1), of(%1)     ; more ports can add than shift
        %else
            SHL_WORD %1, %1, %2
        %endif
        OR_WORD %1, %1, y1
    %endif
%endmacro

%macro XOR_SUBKEY 2
    %ifdef HAS_AVX512
        EACH_PART vpxord of(%1), of(%1), [next_subkey + 4 * %2]EVERY_WORD
    %else
        BROADCAST_WORD y1_0, [next_subkey + 4 * %2]
        EACH_PART vpxor of(%1), of(%1), y1_0
    %endif
%endmacro

%macro TRANSPOSE 0
    EACH_PART TRANSPOSE_WORDS of(x0), of(x1), of(x2), of(x3), of(y0), of(y1), of(y2), of(y3)
%endmacro

%macro BEGIN_ROUNDS 0
    TRANSPOSE
    ADD_SUBKEY
%endmacro

%macro END_ROUNDS 0
    ADD_SUBKEY
    SETTLE_WORDS
    TRANSPOSE
%endmacro
