; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/shallow.tsv, on general
; registers. The results stay where they fall, and each circuit's last line gives those registers
; the words' names.
;
; Needs:   RENAME, the words and the temporaries of serpent/scalar/rounds.inc
; Defines: SCALAR_SBOX, SCALAR_INVERSE

%ifndef GEN_SERPENT_SCALAR_SHALLOW_INC
%define GEN_SERPENT_SCALAR_SHALLOW_INC

%macro SCALAR_SBOX 1
%if (%1) == 0
    mov     t0, w3
    xor     w3, w0
    mov     t1, w0
    or      w0, t0
    xor     t0, w2
    xor     w0, w1
    and     w1, w3
    xor     w3, w2
    xor     t0, w1
    xor     w2, w0
    xor     w1, t1
    mov     t1, t0
    and     t0, w2
    and     w3, w1
    xor     t0, w1
    xor     w0, w3
    xor     t1, t0
    RENAME  t0, t1, w0, w2, w1, w3
%elif (%1) == 1
    mov     t0, w0
    or      w0, w1
    mov     t1, w1
    xor     w1, t0
    xor     t1, w3
    xor     w2, w0
    and     w3, w1
    xor     t1, w2
    xor     w3, w2
    xor     w2, t0
    mov     t0, t1
    and     t1, w3
    mov     w0, w3
    or      w3, w2
    xor     w1, t0
    xor     t1, w2
    xor     t0, w3
    xor     w0, t0
    RENAME  t1, w0, w1, t0, w2, w3
%elif (%1) == 2
    mov     t0, w0
    and     w0, w2
    mov     t1, w3
    or      w3, t0
    xor     w2, w1
    xor     w0, t1
    xor     t0, w2
    xor     w3, w1
    mov     w1, w0
    or      w0, w3
    mov     t1, w3
    and     w3, t0
    xor     w2, w1
    xor     t0, w0
    xor     w1, w3
    xor     t1, t0
    xor     t0, w1
    RENAME  w2, t0, w1, t1, w0, w3
%elif (%1) == 3
    mov     t0, w1
    xor     w1, w3
    mov     t1, w0
    xor     w0, t0
    mov     t2, w1
    xor     w1, w2
    mov     t3, w0
    or      w0, t2
    mov     t4, t1
    xor     t1, w1
    mov     t5, w1
    and     w1, t0
    and     t0, t2
    or      w3, t4
    and     t4, t3
    mov     t3, w0
    and     w0, t1
    or      w1, t1
    and     t5, w3
    xor     w1, t0
    or      t0, w0
    or      t4, w0
    xor     t5, t3
    xor     t0, w2
    RENAME  t4, t5, w1, t0, t2, t1, w3, w0, t3, w2
%elif (%1) == 4
    mov     t0, w0
    xor     w0, w3
    and     w3, t0
    mov     t1, w1
    or      w1, w0
    xor     w2, w3
    xor     w1, t0
    mov     t0, w0
    xor     w0, t1
    mov     w3, w1
    xor     w1, w2
    or      w3, w2
    xor     w2, t1
    or      t1, w1
    mov     t2, w3
    or      w3, w0
    xor     w0, t2
    xor     t0, t1
    xor     w3, w2
    RENAME  w1, w3, w0, t0, t2, t1, w2
%elif (%1) == 5
    mov     t0, w3
    and     w3, w1
    mov     t1, w0
    or      w0, t0
    mov     t2, t1
    or      t1, w1
    xor     w1, t2
    xor     w3, w0
    xor     w2, t1
    mov     t1, w1
    xor     w1, t0
    mov     w0, w3
    and     w3, w2
    xor     w0, w2
    xor     w2, t1
    mov     t2, w3
    or      w3, w1
    or      t0, w0
    xor     w1, t2
    xor     w3, w2
    xor     t1, t0
    RENAME  w0, t1, w1, w3, t2, w2, t0
%elif (%1) == 6
    mov     t0, w3
    and     w3, w0
    mov     t1, w1
    xor     w1, w0
    mov     t2, t1
    or      t1, w2
    xor     w2, w3
    mov     w3, w1
    xor     w1, t0
    xor     t0, t1
    xor     w0, w2
    mov     t1, w1
    xor     w1, w2
    and     t0, t1
    and     w0, w1
    or      w3, w1
    xor     w0, t0
    xor     w3, t0
    xor     t2, w2
    xor     t0, w2
    RENAME  w0, t2, w3, t0, t1, w1, w2
%elif (%1) == 7
    mov     t0, w1
    and     w1, w2
    mov     t1, t0
    xor     t0, w2
    mov     t2, w3
    or      w3, w0
    and     w2, w0
    mov     t3, w0
    xor     w0, t0
    xor     w1, t2
    xor     w3, t0
    and     w0, t1
    xor     t3, w1
    or      w2, w3
    xor     t1, w3
    and     w1, w0
    xor     t2, w2
    and     w2, t3
    xor     w3, w1
    or      t0, t2
    xor     t1, w2
    xor     t3, t0
    RENAME  t1, t3, w3, t2, w0, w1, w2, t0
%endif
%endmacro

%macro SCALAR_INVERSE 1
%if (%1) == 0
    mov     t0, w0
    xor     w0, w1
    mov     t1, w3
    and     w3, w0
    mov     t2, t1
    xor     t1, w2
    xor     w2, w1
    or      w1, w0
    xor     t0, w3
    xor     w3, t1
    xor     t2, w0
    xor     w1, t1
    and     w3, w2
    and     t1, t0
    xor     t0, w3
    xor     t2, t1
    xor     w3, w1
    xor     w1, w0
    RENAME  w3, t2, w1, t0, w2, t1, w0
%elif (%1) == 1
    mov     t0, w1
    xor     w1, w0
    and     w0, t0
    mov     t1, w3
    and     w3, t0
    mov     t2, w2
    xor     w2, w1
    and     w1, t1
    xor     t1, t2
    xor     w3, w2
    xor     t0, t1
    or      w0, w1
    mov     t1, w3
    or      w3, w1
    or      w2, w0
    or      w0, t0
    xor     t0, w2
    and     w3, w0
    xor     w0, w1
    xor     w3, t2
    RENAME  w0, t0, w3, t1, w2, w1, t2
%elif (%1) == 2
    mov     t0, w2
    xor     w2, w1
    mov     t1, w3
    xor     w3, w2
    xor     w2, w0
    or      t0, w3
    and     w1, w3
    xor     w2, w1
    xor     w1, t0
    xor     t1, t0
    mov     t0, w1
    or      w1, w2
    mov     w0, t1
    and     t1, w2
    xor     w3, w1
    xor     w1, w2
    xor     t1, t0
    xor     w1, w0
    RENAME  w2, w3, w1, t1, t0, w0
%elif (%1) == 3
    xor     w2, w1
    mov     t0, w0
    or      w0, w1
    mov     t1, w1
    and     w1, w2
    mov     t2, w0
    xor     w0, w2
    mov     t3, w2
    xor     w2, w3
    xor     w1, t0
    and     w0, w2
    xor     w0, w1
    or      w3, w1
    xor     w1, t1
    xor     t2, w0
    and     w2, w3
    xor     w1, w3
    xor     t3, w3
    xor     t2, w2
    xor     w1, w2
    RENAME  t3, t2, w1, w0, t0, t1, w3, w2
%elif (%1) == 4
    mov     t0, w0
    or      w0, w1
    mov     t1, w3
    xor     w3, w2
    xor     w0, w3
    or      w3, t0
    xor     t0, w1
    and     w2, w3
    mov     t2, t1
    or      t1, w0
    or      t2, w3
    mov     w3, w0
    xor     w0, w2
    xor     t0, t1
    xor     w1, w2
    xor     t2, w3
    mov     w3, w0
    or      w0, t0
    xor     w3, t0
    xor     w0, w1
    RENAME  w3, t2, w0, t0, t1, w2, w1
%elif (%1) == 5
    mov     t0, w0
    or      w0, w1
    xor     w2, w1
    mov     t1, w3
    or      w3, t0
    and     w0, w2
    and     t1, t0
    mov     t2, w1
    xor     w1, t0
    xor     w0, w3
    xor     w3, t2
    xor     t1, w2
    or      w3, t1
    or      w1, w0
    and     t2, w0
    xor     w3, t0
    xor     w1, t1
    xor     t1, t2
    xor     w3, t1
    RENAME  t1, w1, w3, w0, w2, t0, t2
%elif (%1) == 6
    mov     t0, w0
    and     w0, w2
    mov     t1, w2
    xor     w2, t0
    xor     t1, w3
    xor     w0, w1
    and     w3, w2
    xor     w1, w3
    mov     t2, t1
    xor     t1, w0
    xor     w3, t2
    and     w1, w0
    xor     w2, t1
    xor     t0, t2
    xor     t1, w1
    xor     w1, w3
    and     w3, w2
    xor     w3, t0
    RENAME  w1, w2, w3, t1, w0, t2, t0
%elif (%1) == 7
    mov     t0, w0
    or      w0, w2
    xor     w2, w3
    xor     w0, w1
    mov     t1, t0
    and     t0, w3
    or      w3, w0
    xor     t1, w2
    xor     w1, t0
    or      w3, w2
    xor     t1, w0
    mov     t0, w1
    and     w1, w0
    xor     t1, w3
    xor     w2, w1
    mov     w1, t1
    and     t1, w2
    xor     w3, t0
    xor     w0, t1
    xor     w3, w0
    RENAME  w0, w1, w3, w2, t0, t1
%endif
%endmacro

%endif
