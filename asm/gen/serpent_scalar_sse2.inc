; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/three_operand.tsv, on SSE2
; registers. The results stay where they fall, and each circuit's last line gives those registers
; the words' names.
;
; Needs:   RENAME, the words and the temporaries of serpent/scalar/rounds.inc
; Defines: SCALAR_SBOX

%ifndef GEN_SERPENT_SCALAR_SSE2_INC
%define GEN_SERPENT_SCALAR_SSE2_INC

%macro SCALAR_SBOX 1
%if (%1) == 0
    movdqa  t0, w0
    pxor    w0, w3
    movdqa  t1, w2
    pxor    w2, w3
    por     w3, t0
    pxor    w3, w1
    pand    w0, w1
    pxor    w2, w0
    pxor    t1, w3
    pxor    w0, t0
    movdqa  t0, w2
    pandn   w2, w0
    movdqa  w1, t0
    pand    t0, t1
    pxor    t0, w0
    pxor    w3, w2
    pxor    w1, t0
    RENAME  t0, w1, w3, t1, w0, w2
%elif (%1) == 1
    movdqa  t0, w0
    pandn   w0, w1
    movdqa  t1, w1
    pxor    w1, t0
    pxor    w0, w2
    por     w1, w3
    pxor    t0, w1
    pxor    w1, t1
    pxor    w3, w0
    pxor    w1, w3
    movdqa  t1, t0
    pandn   t0, w1
    movdqa  w2, w0
    por     w0, w1
    pxor    w0, t1
    pxor    w2, t0
    pxor    w1, w0
    RENAME  w2, w0, w3, w1, t1, t0
%elif (%1) == 2
    movdqa  t0, w2
    pand    w2, w0
    movdqa  t1, w3
    por     w3, w0
    pxor    t0, w1
    pxor    w0, t0
    pxor    w2, t1
    pxor    w3, w1
    movdqa  w1, w3
    por     w3, w2
    pxor    t0, w2
    movdqa  t1, w0
    pand    w0, w1
    pxor    w2, w0
    pxor    t1, w3
    pxor    w1, t1
    pxor    t1, w2
    RENAME  t0, t1, w2, w1, w0, w3
%elif (%1) == 3
    movdqa  t0, w1
    pandn   w1, w3
    movdqa  t1, w2
    pxor    w2, w1
    movdqa  t2, w0
    por     w0, w3
    pxor    t0, t2
    pxor    w3, t1
    movdqa  t1, w1
    por     w1, t0
    pandn   t1, w0
    pand    w0, w2
    por     t0, w3
    movdqa  t3, w0
    pandn   w0, w3
    pxor    w1, t3
    pand    t2, t0
    pxor    w2, t2
    pxor    t1, w1
    pxor    t1, w2
    pandn   w0, t0
    RENAME  w0, w1, w2, t1, w3, t3, t2, t0
%elif (%1) == 4
    movdqa  t0, w0
    pandn   w0, w3
    pxor    t0, w3
    movdqa  t1, w1
    pxor    w1, t0
    movdqa  t2, t0
    pandn   t0, t1
    pxor    w0, w2
    pxor    t0, w0
    pxor    w0, w3
    movdqa  w3, t0
    por     t0, w0
    pxor    w0, t2
    pandn   t1, w3
    pxor    t1, w1
    movdqa  t2, t0
    pxor    t0, w1
    pandn   w1, t2
    pxor    w1, w0
    RENAME  w3, w1, t0, t1, w2, t2, w0
%elif (%1) == 5
    movdqa  t0, w3
    pxor    w3, w1
    movdqa  t1, t0
    por     t0, w1
    movdqa  t2, w3
    pxor    w3, w0
    pand    t2, w0
    por     w0, w1
    pxor    t0, w2
    pxor    t0, t2
    pxor    w2, w0
    movdqa  w0, t1
    pandn   t1, t0
    movdqa  w1, t0
    pandn   t0, w2
    pandn   t2, w2
    pxor    t0, w3
    pxor    w0, t2
    pxor    w3, t1
    RENAME  w1, w3, t0, w0, w2, t2, t1
%elif (%1) == 6
    movdqa  t0, w1
    pxor    w1, w3
    movdqa  t1, w0
    pand    w0, w3
    pxor    w2, t0
    pxor    w3, t1
    pand    w3, w2
    pxor    w2, w0
    pxor    t0, w2
    pxor    t1, w3
    pxor    w1, w3
    movdqa  w3, t1
    pandn   t1, w1
    movdqa  w0, w1
    pandn   w1, t0
    pxor    w1, w3
    pxor    t0, t1
    pxor    w0, w1
    RENAME  w0, w2, w1, t0, w3, t1
%elif (%1) == 7
    movdqa  t0, w3
    pand    w3, w1
    movdqa  t1, w3
    pxor    w3, w0
    pxor    w2, t1
    movdqa  t1, w2
    pand    w2, w3
    movdqa  t2, t1
    por     t1, w0
    pxor    w1, w3
    pand    w0, w1
    pxor    t0, w2
    movdqa  w2, t0
    pandn   t0, t1
    por     w1, w2
    pxor    w1, t2
    pxor    w0, t0
    movdqa  t0, w0
    por     w0, w1
    pxor    w2, w1
    pxor    w0, w3
    RENAME  t0, w0, w1, w2, t1, t2, w3
%endif
%endmacro

%endif
