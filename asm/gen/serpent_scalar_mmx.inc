; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/mmx.tsv, on MMX registers. The
; results stay where they fall, and each circuit's last line gives those registers the words' names.
;
; Needs:   RENAME, the words and the temporaries of serpent/scalar/rounds.inc
; Defines: SCALAR_SBOX, SCALAR_INVERSE

%ifndef GEN_SERPENT_SCALAR_MMX_INC
%define GEN_SERPENT_SCALAR_MMX_INC

%include "include/pairs.inc"

%macro SCALAR_SBOX 1
%if (%1) == 0
    PAIR {movq t0, w3},     {pand w3, w0}
    PAIR {pxor w3, w1},     {pxor w0, t0}
    PAIR {pand w1, w0},     {pxor t0, w2}
    PAIR {pxor w0, w2},     {pxor w1, t0}
    PAIR {movq t0, w1},     {pandn w1, w0}
    PAIR {pxor w0, w3},     {pandn w3, t0}
    PAIR {pxor w2, w0},     {pxor w3, w1}
    PAIR {pxor t0, w3},     {pxor w1, w2}
    RENAME  w3, t0, w1, w0, w2
%elif (%1) == 1
    pxor w1, w0
    PAIR {movq t0, w1},     {pand w1, w3}
    PAIR {pxor w1, w0},     {pandn w0, t0}
    PAIR {pxor w2, w0},     {movq w0, w1}
    PAIR {pxor w1, w2},     {pxor w3, w2}
    PAIR {pxor t0, w3},     {por w2, w1}
    PAIR {pxor w2, t0},     {pandn t0, w1}
    PAIR {pxor t0, w0},     {pxor w1, w2}
    RENAME  t0, w1, w3, w2, w0
%elif (%1) == 2
    PAIR {movq t0, w2},     {pand w2, w0}
    PAIR {pxor w2, w3},     {por w3, w0}
    PAIR {pxor w3, w1},     {pxor t0, w1}
    PAIR {pxor w0, t0},     {pand w1, w2}
    PAIR {pxor w1, w0},     {pxor t0, w2}
    PAIR {pand w0, w3},     {por w3, w1}
    PAIR {pxor w0, w2},     {pxor w3, w2}
    RENAME  t0, w3, w0, w1, w2
%elif (%1) == 3
    PAIR {movq t0, w0},     {por w0, w2}
    PAIR {por w0, w3},      {movq t1, w2}
    PAIR {pandn w2, t0},    {pxor w0, w1}
    PAIR {por w2, w0},      {pand w1, w3}
    PAIR {pxor w1, t0},     {pand t0, w3}
    PAIR {pxor w1, w2},     {pxor w2, t0}
    PAIR {pxor w3, t1},     {por t0, w0}
    PAIR {pxor w3, t0},     {pand t1, w1}
    PAIR {pxor t1, w0},     {pxor w1, w3}
    RENAME  t1, w3, w1, w2, t0, w0
%elif (%1) == 4
    PAIR {movq t0, w0},     {pand w0, w3}
    PAIR {pxor w0, w2},     {pxor t0, w3}
    PAIR {movq w2, t0},     {pandn t0, w1}
    pxor t0, w0
    PAIR {pxor w3, t0},     {movq t1, w1}
    PAIR {por w1, w3},      {por w0, w3}
    PAIR {pxor t1, w0},     {pxor w1, w2}
    PAIR {pxor w2, t1},     {por t1, w1}
    pxor t0, t1
    RENAME  w3, t0, w2, w1, w0, t1
%elif (%1) == 5
    pxor w0, w1
    PAIR {movq t0, w0},     {por w0, w3}
    PAIR {pxor w0, w1},     {por w1, t0}
    PAIR {pxor w1, w2},     {movq w2, w0}
    PAIR {pand w0, w1},     {pxor w2, w1}
    PAIR {pxor w1, t0},     {pxor t0, w3}
    PAIR {pandn w3, w2},    {pxor w0, t0}
    PAIR {pxor w3, t0},     {por t0, w0}
    pxor w1, t0
    RENAME  w2, w3, w0, w1, t0
%elif (%1) == 6
    PAIR {pxor w2, w1},     {movq t0, w3}
    PAIR {pand w3, w0},     {pxor t0, w0}
    PAIR {pxor w3, w2},     {pandn w2, t0}
    PAIR {pxor w0, w1},     {pxor t0, w1}
    PAIR {pxor w0, w2},     {pxor w1, w3}
    PAIR {movq w2, w1},     {por w1, w0}
    PAIR {pxor w1, t0},     {pand t0, w0}
    PAIR {pxor t0, w2},     {pxor w0, w1}
    RENAME  w0, w3, w1, t0, w2
%elif (%1) == 7
    PAIR {movq t0, w1},     {pandn w1, w2}
    PAIR {pxor w1, w3},     {pxor t0, w2}
    PAIR {movq w3, w1},     {pandn w1, w0}
    PAIR {pxor w2, w0},     {movq t1, w3}
    PAIR {por w3, w2},      {pxor w1, t0}
    por t0, w1
    PAIR {pxor t0, t1},     {pxor w3, w0}
    PAIR {pxor t1, w3},     {por w3, w1}
    PAIR {pxor w2, t0},     {pxor t1, w3}
    pxor t0, w3
    RENAME  t0, w2, t1, w1, w0, w3
%endif
%endmacro

%macro SCALAR_INVERSE 1
%if (%1) == 0
    PAIR {movq t0, w1},     {pxor w1, w0}
    PAIR {pand w0, t0},     {movq t1, w1}
    PAIR {pandn w1, w3},    {pxor w2, w0}
    PAIR {pxor w3, w2},     {pxor w1, t0}
    PAIR {movq t0, w2},     {pxor w2, w1}
    PAIR {pandn w1, t0},    {pxor t1, w3}
    PAIR {pxor w1, t1},     {por t1, w2}
    PAIR {pxor t0, t1},     {pxor w2, w1}
    RENAME  w1, t0, w3, w2, w0, t1
%elif (%1) == 1
    PAIR {movq t0, w3},     {pandn w3, w1}
    PAIR {pxor w3, w0},     {pxor w1, t0}
    PAIR {por w0, w1},      {pxor w1, w2}
    pxor t0, w2
    PAIR {pxor t0, w0},     {pxor w2, w3}
    PAIR {movq w0, t0},     {pandn t0, w2}
    PAIR {pxor t0, w1},     {pandn w1, w0}
    PAIR {pxor w3, w1},     {pxor w0, t0}
    RENAME  t0, w0, w3, w2, w1
%elif (%1) == 2
    PAIR {pxor w0, w3},     {pxor w2, w1}
    PAIR {pxor w3, w2},     {movq t0, w2}
    PAIR {pxor w2, w0},     {por t0, w3}
    PAIR {pxor t0, w1},     {pandn w1, w3}
    PAIR {pxor w1, w0},     {por w0, t0}
    pxor t0, w0
    PAIR {pxor t0, w2},     {pand w2, w1}
    PAIR {pxor w3, w0},     {pandn w2, w0}
    RENAME  w1, w3, t0, w2, w0
%elif (%1) == 3
    PAIR {movq t0, w2},     {pandn w2, w1}
    PAIR {pxor w2, w0},     {por w0, w1}
    PAIR {pxor t0, w0},     {pxor w0, w3}
    PAIR {movq t1, w2},     {pandn w2, w0}
    pxor w1, w2
    PAIR {pxor t0, w1},     {pxor w3, w2}
    PAIR {pandn w0, t0},    {por w3, t0}
    PAIR {pxor w1, w0},     {pxor w3, t1}
    PAIR {pxor w1, w3},     {pxor w0, t1}
    RENAME  t0, w3, w1, w0, w2, t1
%elif (%1) == 4
    PAIR {movq t0, w1},     {por w1, w0}
    PAIR {pxor w1, w2},     {por w2, w0}
    PAIR {por w2, w3},      {pxor w1, w3}
    PAIR {pxor t0, w1},     {pxor w2, w1}
    pandn w1, w3
    PAIR {pxor w1, w0},     {por w0, w2}
    PAIR {pxor w3, w0},     {pxor w1, t0}
    PAIR {movq w0, w3},     {pandn w3, w1}
    PAIR {pxor w3, t0},     {pxor w0, w1}
    RENAME  w0, w2, w3, w1, t0
%elif (%1) == 5
    PAIR {movq t0, w1},     {pandn w1, w2}
    PAIR {por w1, w0},      {pxor w2, t0}
    PAIR {pxor w1, w3},     {pand w3, w0}
    pxor w2, w3
    PAIR {movq w3, w2},     {pxor w2, w1}
    PAIR {pxor w3, w0},     {por w0, w2}
    PAIR {pxor w0, t0},     {pandn t0, w2}
    PAIR {pxor t0, w1},     {por w1, w0}
    PAIR {pxor w1, w3},     {pxor w0, t0}
    RENAME  t0, w0, w1, w2, w3
%elif (%1) == 6
    PAIR {movq t0, w0},     {pandn w0, w2}
    PAIR {pxor w0, w1},     {pxor w2, t0}
    PAIR {movq t1, w2},     {por w2, w3}
    PAIR {pxor w3, w0},     {pxor w2, t0}
    PAIR {pxor t1, w3},     {pxor w3, w2}
    pand w1, w3
    PAIR {pxor w1, w2},     {pandn w2, t1}
    PAIR {pxor w2, w0},     {pxor w3, w1}
    RENAME  w1, t1, w2, w3, t0, w0
%elif (%1) == 7
    PAIR {movq t0, w2},     {pxor w2, w3}
    PAIR {por t0, w0},      {movq t1, w0}
    pand w0, w3
    PAIR {pandn w0, t0},    {pxor t0, w1}
    PAIR {pandn w1, w0},    {pxor w2, t0}
    PAIR {pxor t1, w2},     {por w3, w1}
    por w3, w2
    PAIR {pxor w0, w3},     {pxor w1, w2}
    PAIR {pxor w3, t1},     {pandn t1, w1}
    PAIR {pxor w0, t1},     {pxor t1, t0}
    RENAME  t1, w3, w0, w1, w2, t0
%endif
%endmacro

%endif
