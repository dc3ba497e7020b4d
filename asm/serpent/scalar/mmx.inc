; Serpent's rounds on MMX registers, whose two halves are two independent blocks.
;
; The Pentium MMX issues two instructions a clock, but only one may shift or unpack, and one that
; touches memory goes in U. Within those rules the transforms below fill every slot. Each opens with
; a memory operand, which puts the pairs in step whatever the S-box left over.
;
; MMX has no rotation, so each takes a copy, two shifts and an OR.
;
; The halves' subkeys come in one of two ways, by whether PAIRED is defined where a macro is used:
;   paired      `schedule` points to a table, with the halves' words side by side
;   unpaired    `schedule` and `high_schedule` point to plain schedules: 3 more clocks a round

%include "gen/serpent_mmx.inc"
%include "serpent/scalar/rounds.inc"
%include "include/pairs.inc"

%assign PAIRED_SUBKEY   2 * SERPENT_SUBKEY
%assign PAIRED_SCHEDULE (SERPENT_ROUNDS + 1) * PAIRED_SUBKEY

%define paired(index, n)    [schedule + (index) * PAIRED_SUBKEY + 8 * n]
%define low(index, n)       [schedule + (index) * SERPENT_SUBKEY + 4 * n]
%define high(index, n)      [high_schedule + (index) * SERPENT_SUBKEY + 4 * n]

;      block   its words               temporaries
RENAME x,      mm0, mm1, mm2, mm3,     mm4, mm5, mm6, mm7

; Blocks and subkeys -------------------------------------------------------------------------------

; Words 0 and 1 of two blocks, in %1 and %3, become word 0 of both in %1 and word 1 in %2. The same
; steps undo that.
%macro SWAP_HALVES 3
    movq        %2, %1
    punpckldq   %1, %3
    punpckhdq   %2, %3
%endmacro

; x = the block at %1 in the low halves, and the block at %2 in the high.
%macro LOAD_BLOCKS 2
    movq        x0, [%1]
    movq        t0, [%2]
    SWAP_HALVES x0, x1, t0
    movq        x2, [%1 + 8]
    movq        t1, [%2 + 8]
    SWAP_HALVES x2, x3, t1
%endmacro

; Undoes LOAD_BLOCKS, and leaves the first block in x0 and x2.
%macro STORE_BLOCKS 2
    SWAP_HALVES x0, t0, x1
    movq        [%1], x0
    SWAP_HALVES x2, t1, x3
    movq        [%2], t0
    movq        [%1 + 8], x2
    movq        [%2 + 8], t1
%endmacro

; Fills the table at %1 from the plain schedules at %2 and %3. Changes those three registers and %4.
%macro PAIR_SUBKEYS 4
    mov     %4, SERPENT_ROUNDS + 1
%%subkey:
    movq x0, [%2]
    PAIR {movq t0, [%3]},               {movq x1, x0}
    PAIR {movq x2, [%2 + 8]},           {punpckldq x0, t0}
    PAIR {movq t1, [%3 + 8]},           {movq x3, x2}
    PAIR {punpckhdq x1, t0},            {add %2, SERPENT_SUBKEY}
    PAIR {movq [%1], x0},               {punpckldq x2, t1}
    PAIR {movq [%1 + 8], x1},           {punpckhdq x3, t1}
    movq [%1 + 16], x2
    movq [%1 + 24], x3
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

%macro ADD_SUBKEY 2
    %ifdef PAIRED
        pxor        x0, paired(%2, 0)
        pxor        x1, paired(%2, 1)
        pxor        x2, paired(%2, 2)
        pxor        x3, paired(%2, 3)
    %else
        movq t0, low(%2, 0)
        PAIR {movq t2, low(%2, 2)},         {movq t1, t0}
        PAIR {punpckldq t0, high(%2, 0)},   {movq t3, t2}
        PAIR {punpckhdq t1, high(%2, 0)},   {pxor x0, t0}
        PAIR {punpckldq t2, high(%2, 2)},   {pxor x1, t1}
        PAIR {punpckhdq t3, high(%2, 2)},   {pxor x2, t2}
        pxor x3, t3
    %endif
%endmacro

; Words 0 and 1 are XORed into their subkeys, in t2 and t3, which frees the originals to be shifted
; without a copy.
%macro TRANSFORM 2
    %ifdef PAIRED
        PAIR {movq t2, paired(%2, 0)},      {movq t0, x0}
        PAIR {pslld x0, 13},                {movq t1, x2}
        PAIR {movq t3, paired(%2, 1)},      {psrld t0, 32 - 13}
        PAIR {pslld x2, 3},                 {por x0, t0}            ; x0 <<<= 13
        PAIR {psrld t1, 32 - 3},            {pxor x1, x0}
        PAIR {por x2, t1},                  {pxor t2, x0}           ; x2 <<<= 3
        PAIR {pslld x0, 3},                 {pxor x1, x2}
        PAIR {pxor x3, x2},                 {movq t0, x1}
        PAIR {pxor x3, x0},                 {psrld t0, 32 - 1}
        PAIR {movq t1, x3},                 {pslld x3, 7}
        PAIR {psrld t1, 32 - 7},            {paddd x1, x1}
        PAIR {por x1, t0},                  {por x3, t1}            ; x1 <<<= 1, x3 <<<= 7
        PAIR {pxor x2, paired(%2, 2)},      {pxor t2, x1}
        PAIR {pxor t3, x1},                 {pslld x1, 7}
        PAIR {pxor t2, x3},                 {pxor x2, x3}
        PAIR {movq t0, t2},                 {pslld t2, 5}
        PAIR {pxor x2, x1},                 {psrld t0, 32 - 5}
        PAIR {movq t1, x2},                 {pslld x2, 22}
        PAIR {psrld t1, 32 - 22},           {por t2, t0}            ; word 0 <<<= 5
        PAIR {pxor x3, paired(%2, 3)},      {por x2, t1}            ; x2 <<<= 22
    %else
        PAIR {movd t2, low(%2, 0)},         {movq t0, x0}
        PAIR {pslld x0, 13},                {movq t1, x2}
        PAIR {movd t3, low(%2, 1)},         {psrld t0, 32 - 13}
        PAIR {pslld x2, 3},                 {por x0, t0}            ; x0 <<<= 13
        PAIR {psrld t1, 32 - 3},            {pxor x1, x0}
        PAIR {punpckldq t2, high(%2, 0)},   {por x2, t1}            ; x2 <<<= 3
        PAIR {punpckldq t3, high(%2, 1)},   {pxor t2, x0}
        PAIR {pslld x0, 3},                 {pxor x1, x2}
        PAIR {pxor x3, x2},                 {movq t0, x1}
        PAIR {pxor x3, x0},                 {psrld t0, 32 - 1}
        PAIR {movq t1, x3},                 {pslld x3, 7}
        PAIR {movd x0, low(%2, 2)},         {psrld t1, 32 - 7}
        PAIR {punpckldq x0, high(%2, 2)},   {paddd x1, x1}
        PAIR {por x1, t0},                  {por x3, t1}            ; x1 <<<= 1, x3 <<<= 7
        PAIR {pxor x2, x0},                 {pxor t2, x1}
        PAIR {pxor t3, x1},                 {pslld x1, 7}
        PAIR {pxor t2, x3},                 {pxor x2, x3}
        PAIR {movq t0, t2},                 {pslld t2, 5}
        PAIR {pxor x2, x1},                 {psrld t0, 32 - 5}
        PAIR {movq t1, x2},                 {pslld x2, 22}
        PAIR {movd x0, low(%2, 3)},         {psrld t1, 32 - 22}
        PAIR {punpckldq x0, high(%2, 3)},   {por t2, t0}            ; word 0 <<<= 5
        PAIR {pxor x3, x0},                 {por x2, t1}            ; x2 <<<= 22
    %endif
    RENAME x, t2, t3, x2, x3, t0, t1, x0, x1
%endmacro

; For paired subkeys only. The copies that make x1 << 7 and x0 << 3 are shifted again, to become the
; upper parts of those words' rotations.
%macro UNTRANSFORM 2
    PAIR {pxor x1, paired(%2, 1)},      {movq t0, x0}
    PAIR {psrld x0, 5},                 {movq t1, x2}
    PAIR {pxor x3, paired(%2, 3)},      {pslld t0, 32 - 5}
    PAIR {psrld x2, 22},                {por x0, t0}                ; x0 >>>= 5
    PAIR {pslld t1, 32 - 22},           {movq t2, x1}
    PAIR {pslld t2, 7},                 {por x2, t1}                ; x2 >>>= 22
    PAIR {pxor x0, paired(%2, 0)},      {movq t3, x3}
    PAIR {pxor x0, x1},                 {psrld x1, 1}
    PAIR {pxor x2, t2},                 {pslld t2, 32 - 1 - 7}
    PAIR {pxor x2, paired(%2, 2)},      {pslld t3, 32 - 7}
    PAIR {pxor x0, x3},                 {pxor x2, x3}
    PAIR {psrld x3, 7},                 {movq t0, x0}
    PAIR {pslld t0, 3},                 {movq t1, x2}
    PAIR {por x1, t2},                  {por x3, t3}                ; x1 >>>= 1, x3 >>>= 7
    PAIR {pxor x1, x0},                 {psrld x0, 13}
    PAIR {pxor x3, t0},                 {pslld t0, 32 - 13 - 3}
    PAIR {pxor x1, x2},                 {pslld t1, 32 - 3}
    PAIR {pxor x3, x2},                 {psrld x2, 3}
    PAIR {por x0, t0},                  {por x2, t1}                ; x0 >>>= 13, x2 >>>= 3
%endmacro
