; Serpent's rounds on MMX registers, whose two halves are two independent blocks.
;
; The Pentium MMX issues two instructions a clock, but only one may shift or unpack, and one that
; touches memory goes in U. Within those rules the transforms below fill both pipes. Each opens with
; a memory operand, which puts the pairs in step whatever the S-box left over.
;
; MMX has no rotation, so each takes a copy, two shifts and an OR. The integer unit cannot help: the
; limit of two instructions a clock holds whichever units they use.
;
; The halves' subkeys come in one of two ways, by whether PAIRED is defined where a macro is used:
;   paired      `schedule` points to a table, with the halves' words side by side
;   unpaired    `schedule` and `high_schedule` point to plain schedules: 3 more clocks a round
;
; Needs:   schedule, and PAIRED or high_schedule
; Defines: ADD_SUBKEY, TRANSFORM, UNTRANSFORM, LOAD_TWO_BLOCKS, STORE_TWO_BLOCKS, PAIR_SUBKEYS,
;          LEAVE_MMX, PAIRED_SUBKEY, PAIRED_SCHEDULE

%ifndef SERPENT_SCALAR_MMX_INC
%define SERPENT_SCALAR_MMX_INC

%include "gen/serpent_scalar_mmx.inc"
%include "include/pairs.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"

%assign PAIRED_SUBKEY   2 * SERPENT_SUBKEY
%assign PAIRED_SCHEDULE (SERPENT_ROUNDS + 1) * PAIRED_SUBKEY

%define paired(index, n)    [schedule + (index) * PAIRED_SUBKEY + 8 * n]
%define low(index, n)       [schedule + (index) * SERPENT_SUBKEY + 4 * n]
%define high(index, n)      [high_schedule + (index) * SERPENT_SUBKEY + 4 * n]

;      the words               temporaries
RENAME mm0, mm1, mm2, mm3,     mm4, mm5, mm6, mm7

; Blocks and subkeys -------------------------------------------------------------------------------

; Words 0 and 1 of two blocks, in %1 and %3, become word 0 of both in %1 and word 1 in %2. The same
; steps undo that.
%macro SWAP_HALVES 3
    movq        %2, %1
    punpckldq   %1, %3
    punpckhdq   %2, %3
%endmacro

; Loads the block at %1 into the words' low halves, and the block at %2 into the high.
%macro LOAD_TWO_BLOCKS 2
    movq        w0, [%1]
    movq        t0, [%2]
    SWAP_HALVES w0, w1, t0
    movq        w2, [%1 + 8]
    movq        t1, [%2 + 8]
    SWAP_HALVES w2, w3, t1
%endmacro

; Undoes LOAD_TWO_BLOCKS, and leaves the first block in w0 and w2.
%macro STORE_TWO_BLOCKS 2
    SWAP_HALVES w0, t0, w1
    movq        [%1], w0
    SWAP_HALVES w2, t1, w3
    movq        [%2], t0
    movq        [%1 + 8], w2
    movq        [%2 + 8], t1
%endmacro

; Fills the table at %1 from the plain schedules at %2 and %3. Changes those three registers and %4.
%macro PAIR_SUBKEYS 4
    mov     %4, SERPENT_ROUNDS + 1
%%subkey:
    movq w0, [%2]
    PAIR {movq t0, [%3]},               {movq w1, w0}
    PAIR {movq w2, [%2 + 8]},           {punpckldq w0, t0}
    PAIR {movq t1, [%3 + 8]},           {movq w3, w2}
    PAIR {punpckhdq w1, t0},            {add %2, SERPENT_SUBKEY}
    PAIR {movq [%1], w0},               {punpckldq w2, t1}
    PAIR {movq [%1 + 8], w1},           {punpckhdq w3, t1}
    movq [%1 + 16], w2
    movq [%1 + 24], w3
    PAIR {add %1, PAIRED_SUBKEY},       {add %3, SERPENT_SUBKEY}
    PAIR {dec %4},                      {jnz %%subkey}
%endmacro

; Clears the registers, and hands them back to the floating-point unit.
%macro LEAVE_MMX 0
    %assign %%n 0
    %rep 8
        pxor    mm%[%%n], mm%[%%n]
        %assign %%n %%n + 1
    %endrep
    emms
%endmacro

; Rounds -------------------------------------------------------------------------------------------

%macro ADD_SUBKEY 1
    %ifdef PAIRED
        pxor        w0, paired(%1, 0)
        pxor        w1, paired(%1, 1)
        pxor        w2, paired(%1, 2)
        pxor        w3, paired(%1, 3)
    %else
        movq t0, low(%1, 0)
        PAIR {movq t2, low(%1, 2)},         {movq t1, t0}
        PAIR {punpckldq t0, high(%1, 0)},   {movq t3, t2}
        PAIR {punpckhdq t1, high(%1, 0)},   {pxor w0, t0}
        PAIR {punpckldq t2, high(%1, 2)},   {pxor w1, t1}
        PAIR {punpckhdq t3, high(%1, 2)},   {pxor w2, t2}
        pxor w3, t3
    %endif
%endmacro

; Words 0 and 1 are XORed into their subkeys, in t2 and t3, which frees the originals to be shifted
; without a copy.
%macro TRANSFORM 1
    %ifdef PAIRED
        PAIR {movq t2, paired(%1, 0)},      {movq t0, w0}
        PAIR {pslld w0, 13},                {movq t1, w2}
        PAIR {movq t3, paired(%1, 1)},      {psrld t0, 32 - 13}
        PAIR {pslld w2, 3},                 {por w0, t0}            ; w0 <<<= 13
        PAIR {psrld t1, 32 - 3},            {pxor w1, w0}
        PAIR {por w2, t1},                  {pxor t2, w0}           ; w2 <<<= 3
        PAIR {pslld w0, 3},                 {pxor w1, w2}
        PAIR {pxor w3, w2},                 {movq t0, w1}
        PAIR {pxor w3, w0},                 {psrld t0, 32 - 1}
        PAIR {movq t1, w3},                 {pslld w3, 7}
        PAIR {psrld t1, 32 - 7},            {paddd w1, w1}
        PAIR {por w1, t0},                  {por w3, t1}            ; w1 <<<= 1, w3 <<<= 7
        PAIR {pxor w2, paired(%1, 2)},      {pxor t2, w1}
        PAIR {pxor t3, w1},                 {pslld w1, 7}
        PAIR {pxor t2, w3},                 {pxor w2, w3}
        PAIR {movq t0, t2},                 {pslld t2, 5}
        PAIR {pxor w2, w1},                 {psrld t0, 32 - 5}
        PAIR {movq t1, w2},                 {pslld w2, 22}
        PAIR {psrld t1, 32 - 22},           {por t2, t0}            ; word 0 <<<= 5
        PAIR {pxor w3, paired(%1, 3)},      {por w2, t1}            ; w2 <<<= 22
    %else
        PAIR {movd t2, low(%1, 0)},         {movq t0, w0}
        PAIR {pslld w0, 13},                {movq t1, w2}
        PAIR {movd t3, low(%1, 1)},         {psrld t0, 32 - 13}
        PAIR {pslld w2, 3},                 {por w0, t0}            ; w0 <<<= 13
        PAIR {psrld t1, 32 - 3},            {pxor w1, w0}
        PAIR {punpckldq t2, high(%1, 0)},   {por w2, t1}            ; w2 <<<= 3
        PAIR {punpckldq t3, high(%1, 1)},   {pxor t2, w0}
        PAIR {pslld w0, 3},                 {pxor w1, w2}
        PAIR {pxor w3, w2},                 {movq t0, w1}
        PAIR {pxor w3, w0},                 {psrld t0, 32 - 1}
        PAIR {movq t1, w3},                 {pslld w3, 7}
        PAIR {movd w0, low(%1, 2)},         {psrld t1, 32 - 7}
        PAIR {punpckldq w0, high(%1, 2)},   {paddd w1, w1}
        PAIR {por w1, t0},                  {por w3, t1}            ; w1 <<<= 1, w3 <<<= 7
        PAIR {pxor w2, w0},                 {pxor t2, w1}
        PAIR {pxor t3, w1},                 {pslld w1, 7}
        PAIR {pxor t2, w3},                 {pxor w2, w3}
        PAIR {movq t0, t2},                 {pslld t2, 5}
        PAIR {pxor w2, w1},                 {psrld t0, 32 - 5}
        PAIR {movq t1, w2},                 {pslld w2, 22}
        PAIR {movd w0, low(%1, 3)},         {psrld t1, 32 - 22}
        PAIR {punpckldq w0, high(%1, 3)},   {por t2, t0}            ; word 0 <<<= 5
        PAIR {pxor w3, w0},                 {por w2, t1}            ; w2 <<<= 22
    %endif
    RENAME t2, t3, w2, w3, t0, t1, w0, w1
%endmacro

; For paired subkeys only. The copies that make w1 << 7 and w0 << 3 are shifted again, to become the
; upper parts of those words' rotations.
%macro UNTRANSFORM 1
    PAIR {pxor w1, paired(%1, 1)},      {movq t0, w0}
    PAIR {psrld w0, 5},                 {movq t1, w2}
    PAIR {pxor w3, paired(%1, 3)},      {pslld t0, 32 - 5}
    PAIR {psrld w2, 22},                {por w0, t0}                ; w0 >>>= 5
    PAIR {pslld t1, 32 - 22},           {movq t2, w1}
    PAIR {pslld t2, 7},                 {por w2, t1}                ; w2 >>>= 22
    PAIR {pxor w0, paired(%1, 0)},      {movq t3, w3}
    PAIR {pxor w0, w1},                 {psrld w1, 1}
    PAIR {pxor w2, t2},                 {pslld t2, 32 - 1 - 7}
    PAIR {pxor w2, paired(%1, 2)},      {pslld t3, 32 - 7}
    PAIR {pxor w0, w3},                 {pxor w2, w3}
    PAIR {psrld w3, 7},                 {movq t0, w0}
    PAIR {pslld t0, 3},                 {movq t1, w2}
    PAIR {por w1, t2},                  {por w3, t3}                ; w1 >>>= 1, w3 >>>= 7
    PAIR {pxor w1, w0},                 {psrld w0, 13}
    PAIR {pxor w3, t0},                 {pslld t0, 32 - 13 - 3}
    PAIR {pxor w1, w2},                 {pslld t1, 32 - 3}
    PAIR {pxor w3, w2},                 {psrld w2, 3}
    PAIR {por w0, t0},                  {por w2, t1}                ; w0 >>>= 13, w2 >>>= 3
%endmacro

%endif
