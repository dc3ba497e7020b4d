; Serpent's linear transform on i386, for block x and two temporaries. It is scheduled for two
; in-order pipes if PENTIUM is defined, and otherwise for a core that runs out of order.
;
; In TRANSFORM, words 0 and 1 are XORed into their subkeys, which frees the originals to be shifted
; without a copy.

%ifndef PENTIUM

; The Pentium Pro has two ALUs, so the limit is the number of instructions that need one.
%macro TRANSFORM 2
    rol     x2, 3
    rol     x0, 13
    mov     t0, subkey(x, %2, 0)
    xor     x1, x2
    xor     x3, x2
    xor     x1, x0
    xor     t0, x0
    shl     x0, 3
    xor     x3, x0
    rol     x1, 1
    rol     x3, 7
    xor     x2, subkey(x, %2, 2)
    mov     x0, subkey(x, %2, 1)
    xor     t0, x1
    xor     x0, x1
    shl     x1, 7
    xor     x2, x3
    xor     t0, x3
    xor     x2, x1
    xor     x3, subkey(x, %2, 3)
    rol     t0, 5
    rol     x2, 22
    RENAME  x, t0, x0, x2, x3, x1
%endmacro

%macro UNTRANSFORM 2
    xor     x1, subkey(x, %2, 1)
    ror     x0, 5
    xor     x3, subkey(x, %2, 3)
    ror     x2, 22
    xor     x0, subkey(x, %2, 0)
    mov     t0, x1
    xor     x0, x1
    shl     t0, 7
    xor     x2, subkey(x, %2, 2)
    ror     x1, 1
    xor     x0, x3
    xor     x2, x3
    ror     x3, 7
    xor     x2, t0
    lea     t0, [8 * x0]
    xor     x1, x0
    ror     x0, 13
    xor     x3, x2
    xor     x1, x2
    ror     x2, 3
    xor     x3, t0
%endmacro

%else

%include "include/pairs.inc"

; Five rotations run alone, and shifts only in U. An XOR from memory would hold both pipes for two
; clocks, so every subkey word is loaded first.
%macro TRANSFORM 2
    rol x0, 13
    rol x2, 3
    PAIR {mov t0, subkey(x, %2, 0)},    {xor x1, x2}
    PAIR {xor x3, x2},                  {xor x1, x0}
    PAIR {rol x1, 1},                   {xor t0, x0}
    PAIR {shl x0, 3},                   {mov t1, subkey(x, %2, 2)}
    PAIR {xor x3, x0},                  {xor x2, t1}
    rol x3, 7
    PAIR {mov x0, subkey(x, %2, 1)},    {xor t0, x1}
    PAIR {xor x0, x1},                  {xor t0, x3}
    PAIR {shl x1, 7},                   {xor x2, x3}
    PAIR {mov t1, subkey(x, %2, 3)},    {xor x2, x1}
    xor x3, t1
    rol t0, 5
    rol x2, 22
    RENAME x, t0, x0, x2, x3, x1, t1
%endmacro

%macro UNTRANSFORM 2
    ror x0, 5
    ror x2, 22
    PAIR {mov t0, subkey(x, %2, 1)},    {mov t1, subkey(x, %2, 3)}
    PAIR {xor x1, t0},                  {xor x3, t1}
    PAIR {mov t0, subkey(x, %2, 0)},    {mov t1, subkey(x, %2, 2)}
    PAIR {xor x0, t0},                  {xor x2, t1}
    PAIR {mov t0, x1},                  {xor x0, x1}
    PAIR {shl t0, 7},                   {xor x0, x3}
    PAIR {ror x1, 1},                   {xor x2, x3}
    ror x3, 7
    PAIR {lea t1, [8 * x0]},            {xor x2, t0}
    PAIR {xor x1, x0},                  {xor x3, t1}
    PAIR {xor x1, x2},                  {xor x3, x2}
    ror x0, 13
    ror x2, 3
%endmacro

%endif
