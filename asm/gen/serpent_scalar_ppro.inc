; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/ppro.tsv, on general registers.
; The results stay where they fall, and each circuit's last line gives those registers the words'
; names.
;
; Needs:   RENAME, the words and the temporaries of serpent/scalar/rounds.inc
; Defines: SCALAR_SBOX, SCALAR_INVERSE

%ifndef GEN_SERPENT_SCALAR_PPRO_INC
%define GEN_SERPENT_SCALAR_PPRO_INC

%macro SCALAR_SBOX 1
%if (%1) == 0
    mov     t0, w0
    xor     w0, w3
    xor     w2, w3
    and     w3, t0
    xor     w3, w1
    xor     t0, w2
    and     w1, w0
    xor     w1, w2
    or      w2, w3
    xor     w3, t0
    and     t0, w1
    xor     t0, w3
    xor     w0, t0
    xor     w2, t0
    xor     w1, w2
    RENAME  w2, w1, w0, w3, t0
%elif (%1) == 1
    mov     t0, w0
    xor     w0, w1
    or      w1, t0
    xor     w1, w2
    mov     w2, w3
    and     w3, w0
    xor     w3, w1
    xor     w0, w2
    xor     t0, w1
    xor     w2, t0
    and     w1, w0
    xor     w1, t0
    and     t0, w3
    xor     w0, t0
    xor     w1, t0
    xor     w3, w0
    RENAME  w1, w0, w2, w3, t0
%elif (%1) == 2
    mov     t0, w2
    and     w2, w0
    xor     w2, w3
    xor     t0, w1
    or      w3, w0
    xor     w3, w1
    xor     w0, t0
    xor     t0, w2
    and     w1, w2
    xor     w1, w0
    and     w0, w3
    xor     w0, w2
    xor     w3, w0
    xor     w3, w1
    RENAME  t0, w3, w0, w1, w2
%elif (%1) == 3
    mov     t0, w1
    xor     w1, w3
    or      w3, w0
    and     t0, w0
    xor     w0, w2
    or      w0, t0
    and     w2, w3
    xor     w2, w1
    and     w1, w3
    xor     w3, w2
    xor     w2, t0
    xor     w1, w0
    and     t0, w1
    xor     t0, w3
    and     w3, w1
    xor     w3, w2
    xor     w0, w2
    RENAME  w3, t0, w1, w0, w2
%elif (%1) == 4
    xor     w0, w3
    mov     t0, w1
    xor     w1, w0
    mov     t1, w0
    and     w0, w3
    xor     w0, w2
    mov     w2, t0
    and     t0, w1
    xor     t0, w0
    xor     w3, w0
    or      w0, w2
    xor     w0, t1
    xor     w2, w3
    or      w3, t0
    xor     w1, w3
    or      w3, w0
    xor     w3, w2
    RENAME  t0, w3, w1, w0, t1, w2
%elif (%1) == 5
    xor     w0, w1
    mov     t0, w0
    xor     w0, w3
    mov     t1, w3
    or      w3, t0
    xor     w3, w1
    or      w1, t0
    xor     w2, w1
    mov     w1, w3
    xor     w3, w2
    and     w1, w2
    xor     w2, t0
    xor     w0, w1
    or      t1, w3
    xor     t1, t0
    or      w1, w0
    xor     w2, w1
    RENAME  w3, t1, w0, w2, t0, w1
%elif (%1) == 6
    mov     t0, w3
    xor     w3, w0
    and     w0, t0
    xor     t0, w1
    xor     w2, w1
    xor     w0, w2
    and     w2, w3
    xor     w3, w1
    xor     w1, w0
    xor     t0, w2
    mov     w2, w1
    or      w1, t0
    xor     w1, w3
    and     w3, t0
    xor     w2, w3
    xor     t0, w1
    RENAME  t0, w0, w1, w2, w3
%elif (%1) == 7
    xor     w2, w1
    xor     w1, w0
    mov     t0, w2
    and     w2, w1
    xor     w2, w3
    or      w3, w1
    xor     t0, w0
    or      w3, t0
    xor     w3, w2
    xor     w3, w0
    and     w0, w2
    xor     w1, w2
    xor     w0, t0
    and     t0, w0
    xor     t0, w1
    or      w1, w3
    and     w1, w0
    xor     w2, w1
    RENAME  w3, t0, w2, w0, w1
%endif
%endmacro

%macro SCALAR_INVERSE 1
%if (%1) == 0
    mov     t0, w1
    xor     w1, w0
    and     w0, t0
    mov     t1, w1
    and     w1, w3
    xor     w2, w0
    xor     w3, w2
    xor     w1, t0
    xor     t1, w1
    xor     w1, w3
    mov     t0, w1
    and     w1, w2
    xor     w1, t1
    or      t1, t0
    xor     w2, t1
    xor     t0, w1
    RENAME  t0, w2, w3, w1, w0, t1
%elif (%1) == 1
    mov     t0, w1
    xor     w1, w3
    mov     t1, w1
    xor     w1, w2
    and     w3, t1
    or      t1, w0
    xor     t1, t0
    xor     w0, w1
    xor     w3, w0
    mov     t0, t1
    xor     t1, w1
    or      w2, t0
    or      t1, w3
    xor     w0, w2
    xor     w1, t1
    xor     t0, t1
    RENAME  t0, w1, w0, w3, w2, t1
%elif (%1) == 2
    mov     t0, w2
    xor     w2, w1
    xor     w3, w2
    xor     w2, w0
    and     w1, w3
    or      t0, w3
    xor     w0, w3
    xor     w2, w1
    xor     w1, t0
    mov     t0, w0
    xor     w0, w1
    and     t0, w2
    or      w1, w2
    xor     t0, w1
    xor     w0, w1
    xor     w1, w3
    RENAME  w2, w1, w0, t0, w3
%elif (%1) == 3
    mov     t0, w3
    xor     w3, w1
    xor     w2, w1
    mov     t1, w1
    and     w1, w2
    xor     w1, w0
    or      t0, w1
    mov     w0, w3
    and     w3, w1
    xor     t1, w3
    xor     w2, t0
    and     t0, w2
    xor     w0, t0
    xor     t0, t1
    xor     w0, w1
    or      t1, w2
    xor     t1, w1
    xor     t0, t1
    RENAME  w2, t1, w0, t0, w3, w1
%elif (%1) == 4
    mov     t0, w1
    or      w1, w0
    xor     w1, w2
    xor     t0, w1
    or      w2, w0
    or      w2, w3
    xor     w2, w1
    and     w1, w3
    xor     w2, w3
    xor     w3, w0
    xor     t0, w3
    or      w3, w2
    mov     t1, t0
    or      t0, w1
    xor     w1, t1
    and     t0, w3
    xor     w0, t0
    xor     t1, w3
    RENAME  t1, w2, w0, w1, t0, w3
%elif (%1) == 5
    xor     w2, w1
    mov     t0, w1
    and     w1, w2
    xor     w1, w3
    and     w3, w0
    xor     w3, w2
    and     w2, w0
    or      w1, w0
    xor     w2, w1
    xor     w1, t0
    and     t0, w2
    xor     t0, w3
    or      w3, w1
    xor     w0, w3
    xor     w0, t0
    xor     w1, t0
    RENAME  t0, w1, w0, w2, w3
%elif (%1) == 6
    mov     t0, w0
    xor     w0, w2
    and     t0, w2
    xor     t0, w1
    xor     w2, w3
    and     w3, w0
    xor     w3, t0
    xor     w2, t0
    mov     t0, w3
    and     w3, w2
    xor     w3, w1
    xor     w3, w0
    and     w1, t0
    xor     w0, w2
    xor     w1, w2
    xor     t0, w1
    RENAME  t0, w0, w3, w1, w2
%elif (%1) == 7
    mov     t0, w0
    or      w0, w2
    xor     w0, w1
    mov     t1, w2
    xor     w2, w3
    or      t1, w3
    and     w3, t0
    xor     w3, w1
    or      t1, w0
    xor     t0, w0
    xor     t0, t1
    xor     t1, w3
    xor     t0, w2
    and     w3, w0
    xor     w2, w3
    mov     w3, w2
    and     w2, t0
    xor     w2, w0
    xor     t1, w2
    RENAME  w2, t0, t1, w3, w1, w0
%endif
%endmacro

%endif
