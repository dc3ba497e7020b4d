; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/pentium.tsv, on general
; registers. The results stay where they fall, and each circuit's last line gives those registers
; the words' names.
;
; Needs:   RENAME, the words and the temporaries of serpent/scalar/rounds.inc
; Defines: SCALAR_SBOX, SCALAR_INVERSE

%ifndef GEN_SERPENT_SCALAR_PENTIUM_INC
%define GEN_SERPENT_SCALAR_PENTIUM_INC

%include "include/pairs.inc"

%macro SCALAR_SBOX 1
%if (%1) == 0
    PAIR {mov t0, w0},      {and w0, w3}
    PAIR {xor w3, t0},      {mov t1, w2}
    PAIR {xor w2, w3},      {and w3, w1}
    PAIR {xor w3, t0},      {mov t0, w2}
    PAIR {xor w2, w3},      {xor w1, t0}
    PAIR {or t1, w3},       {xor w0, w1}
    PAIR {xor t1, w1},      {and w2, w0}
    PAIR {xor t0, w2},      {xor w2, w3}
    RENAME  w2, t0, t1, w0, w1, w3
%elif (%1) == 1
    PAIR {mov t0, w0},      {xor w0, w1}
    PAIR {xor w2, w1},      {and w1, t0}
    PAIR {xor t0, w3},      {xor w1, w2}
    PAIR {xor w3, w1},      {and t0, w0}
    PAIR {xor w2, t0},      {mov t0, w1}
    PAIR {or w1, w2},       {xor w0, w3}
    PAIR {xor w1, w0},      {and w0, w2}
    PAIR {xor w0, t0},      {xor w2, w1}
    RENAME  w0, w2, w3, w1, t0
%elif (%1) == 2
    PAIR {mov t0, w0},      {and w0, w2}
    PAIR {xor w0, w3},      {or w3, t0}
    PAIR {xor w3, w1},      {xor w2, w1}
    PAIR {and w1, w0},      {xor t0, w2}
    PAIR {xor w1, t0},      {and t0, w3}
    PAIR {xor t0, w0},      {or w3, w1}
    PAIR {xor w2, w0},      {xor w3, w0}
    RENAME  w2, w3, t0, w1, w0
%elif (%1) == 3
    PAIR {xor w3, w1},      {mov t0, w0}
    PAIR {xor w0, w3},      {mov t1, w3}
    or w3, t0
    PAIR {xor w1, w3},      {xor t1, w2}
    PAIR {and w0, w1},      {or t1, w1}
    PAIR {xor w0, t1},      {and w3, t1}
    PAIR {and w3, t0},      {xor w2, w0}
    PAIR {xor w3, w2},      {xor t1, t0}
    PAIR {xor w0, w1},      {and w2, t1}
    PAIR {xor w2, w1},      {xor t1, w3}
    RENAME  w2, w3, t1, w0, t0, w1
%elif (%1) == 4
    PAIR {mov t0, w3},      {xor w3, w1}
    xor w3, w0
    PAIR {or t0, w3},       {mov t1, w0}
    PAIR {and w0, w3},      {or t1, w1}
    PAIR {xor t1, w2},      {or w2, t0}
    PAIR {xor w0, w2},      {xor t0, t1}
    PAIR {xor w1, t0},      {xor t1, w0}
    PAIR {or w0, w1},       {and t0, w1}
    PAIR {xor w0, w3},      {xor w3, t0}
    RENAME  w1, t1, w0, w3, w2, t0
%elif (%1) == 5
    xor w0, w1
    PAIR {mov t0, w0},      {xor w0, w3}
    PAIR {mov t1, t0},      {or t0, w3}
    PAIR {xor t0, w1},      {or w1, t1}
    PAIR {xor w2, w1},      {mov w1, t0}
    PAIR {and t0, w2},      {xor w1, w2}
    PAIR {xor t0, w0},      {xor w2, t1}
    PAIR {or w3, w1},       {or w0, t0}
    PAIR {xor t1, w3},      {xor w2, w0}
    RENAME  w1, t1, t0, w2, w3, w0
%elif (%1) == 6
    PAIR {xor w2, w1},      {mov t0, w3}
    PAIR {xor w3, w0},      {and w0, t0}
    PAIR {xor w0, w2},      {and w2, w3}
    PAIR {xor w3, w1},      {xor t0, w1}
    PAIR {xor w2, t0},      {xor w1, w0}
    PAIR {mov t0, w2},      {or w2, w1}
    PAIR {xor w2, w3},      {and w3, t0}
    PAIR {xor w1, w3},      {xor t0, w2}
    RENAME  t0, w0, w2, w1, w3
%elif (%1) == 7
    PAIR {mov t0, w2},      {or w2, w1}
    PAIR {xor w2, w3},      {or w3, t0}
    PAIR {xor w1, w2},      {xor t0, w2}
    PAIR {mov t1, t0},      {or t0, w1}
    and t0, w0
    PAIR {xor w3, t0},      {or w0, w1}
    PAIR {xor w2, t0},      {xor w0, t1}
    PAIR {mov t1, w3},      {and w3, w0}
    xor w3, w1
    PAIR {xor t1, w3},      {xor w3, w0}
    RENAME  t1, w2, w3, w0, t0, w1
%endif
%endmacro

%macro SCALAR_INVERSE 1
%if (%1) == 0
    PAIR {mov t0, w1},      {and w1, w0}
    PAIR {xor t0, w0},      {mov t1, w3}
    PAIR {or w3, t0},       {xor w2, w1}
    PAIR {xor t1, w2},      {xor w0, w3}
    PAIR {xor w0, w2},      {xor t0, t1}
    PAIR {mov w3, w0},      {and w0, w2}
    PAIR {xor w0, t0},      {or t0, w3}
    PAIR {xor t0, w2},      {xor w3, w0}
    RENAME  w0, t0, t1, w3, w1, w2
%elif (%1) == 1
    xor w3, w1
    PAIR {mov t0, w3},      {and w3, w1}
    PAIR {xor w3, w0},      {or w0, t0}
    PAIR {xor w0, w1},      {xor t0, w2}
    PAIR {xor w2, w3},      {xor t0, w0}
    PAIR {mov w1, t0},      {or t0, w2}
    PAIR {xor t0, w0},      {and w0, w1}
    PAIR {xor w3, w0},      {xor w1, t0}
    RENAME  t0, w1, w3, w2, w0
%elif (%1) == 2
    PAIR {mov t0, w2},      {xor w2, w1}
    PAIR {xor w0, w2},      {xor w2, w3}
    PAIR {or t0, w2},       {and w1, w2}
    PAIR {xor t0, w1},      {xor w1, w0}
    PAIR {mov t1, t0},      {or t0, w1}
    PAIR {xor w0, w3},      {xor t1, t0}
    PAIR {xor t1, w0},      {and w0, w1}
    PAIR {xor w2, t0},      {xor t0, w0}
    RENAME  w1, w2, t1, t0, w3, w0
%elif (%1) == 3
    PAIR {xor w2, w1},      {mov t0, w1}
    and w1, w2
    PAIR {xor w1, w0},      {or w0, t0}
    PAIR {xor w0, w3},      {or w3, w1}
    PAIR {mov t1, w2},      {and w2, w3}
    PAIR {xor w0, w2},      {xor t1, w3}
    PAIR {mov w2, w0},      {or w0, t1}
    PAIR {xor w0, w1},      {and w1, t0}
    xor w1, w3
    PAIR {xor w1, w2},      {xor w2, w0}
    RENAME  t1, w0, w1, w2, t0, w3
%elif (%1) == 4
    PAIR {mov t0, w0},      {or w0, w1}
    PAIR {xor w0, w2},      {mov t1, w3}
    PAIR {and w3, w0},      {or w2, t1}
    PAIR {or w2, t0},       {xor w0, t1}
    PAIR {xor w2, w0},      {xor w3, t0}
    PAIR {or t0, w2},       {xor w1, w3}
    PAIR {xor w0, w1},      {xor t0, t1}
    PAIR {mov t1, t0},      {and t0, w0}
    PAIR {xor t0, w3},      {xor t1, w0}
    RENAME  t1, w2, t0, w0, w1, w3
%elif (%1) == 5
    xor w2, w1
    PAIR {mov t0, w2},      {and w2, w1}
    xor w2, w3
    PAIR {or w2, w0},       {and w3, w0}
    PAIR {xor w3, t0},      {and t0, w0}
    PAIR {xor t0, w2},      {xor w2, w1}
    and w1, t0
    PAIR {xor w1, w3},      {or w3, w2}
    xor w3, w1
    PAIR {xor w3, w0},      {xor w2, w1}
    RENAME  w1, w2, w3, t0, w0
%elif (%1) == 6
    PAIR {mov t0, w0},      {xor w0, w2}
    PAIR {xor t0, w3},      {mov t1, w1}
    PAIR {xor w1, w0},      {or w2, w0}
    PAIR {xor w2, w1},      {and w3, w0}
    PAIR {xor w3, w2},      {xor w2, t0}
    PAIR {xor w0, w2},      {and t1, w3}
    PAIR {xor t1, w0},      {and w0, w3}
    PAIR {xor w0, w1},      {xor w3, t1}
    RENAME  w3, w2, w0, t1, t0, w1
%elif (%1) == 7
    PAIR {mov t0, w3},      {and w3, w0}
    PAIR {xor w0, w2},      {or w2, w3}
    PAIR {xor t0, w3},      {xor w3, w1}
    PAIR {xor w3, w0},      {or w1, t0}
    PAIR {and w0, w2},      {mov t1, w1}
    PAIR {and w1, w2},      {xor w3, w2}
    PAIR {xor w1, w3},      {xor w2, t0}
    xor w0, t1
    PAIR {and w3, w0},      {xor t1, w2}
    PAIR {xor t1, w1},      {xor w3, w2}
    RENAME  w1, t1, w0, w3, t0, w2
%endif
%endmacro

%endif
