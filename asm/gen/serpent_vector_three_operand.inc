; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/three_operand.tsv, on the words
; x0 to x3, with y0 to y3 to spare. The results stay where they fall, and each circuit's last line
; gives those registers the words' names.
;
; Needs:   the words and hooks of serpent/vector/words.inc
; Defines: VECTOR_SBOX, VECTOR_INVERSE

%ifndef GEN_SERPENT_VECTOR_THREE_OPERAND_INC
%define GEN_SERPENT_VECTOR_THREE_OPERAND_INC

%macro VECTOR_SBOX 1
%if (%1) == 0
    XOR_WORD     y0, x0, x3
    XOR_WORD     y1, x2, x3
    OR_WORD      x3, x3, x0
    XOR_WORD     x3, x3, x1
    AND_WORD     y0, y0, x1
    XOR_WORD     y1, y1, y0
    XOR_WORD     x2, x2, x3
    XOR_WORD     y0, y0, x0
    ANDN_WORD    x0, y1, y0
    AND_WORD     x1, y1, x2
    XOR_WORD     x1, x1, y0
    XOR_WORD     x3, x3, x0
    XOR_WORD     y1, y1, x1
    RENAME_WORDS x1, y1, x3, x2, x0, y0, y2, y3
%elif (%1) == 1
    ANDN_WORD    y0, x0, x1
    XOR_WORD     y1, x1, x0
    XOR_WORD     y0, y0, x2
    OR_WORD      y1, y1, x3
    XOR_WORD     x0, x0, y1
    XOR_WORD     y1, y1, x1
    XOR_WORD     x3, x3, y0
    XOR_WORD     y1, y1, x3
    ANDN_WORD    x1, x0, y1
    OR_WORD      x2, y0, y1
    XOR_WORD     x2, x2, x0
    XOR_WORD     y0, y0, x1
    XOR_WORD     y1, y1, x2
    RENAME_WORDS y0, x2, x3, y1, x0, x1, y2, y3
%elif (%1) == 2
    AND_WORD     y0, x2, x0
    OR_WORD      y1, x3, x0
    XOR_WORD     x2, x2, x1
    XOR_WORD     x0, x0, x2
    XOR_WORD     y0, y0, x3
    XOR_WORD     y1, y1, x1
    OR_WORD      x1, y1, y0
    XOR_WORD     x2, x2, y0
    AND_WORD     x3, x0, y1
    XOR_WORD     y0, y0, x3
    XOR_WORD     x0, x0, x1
    XOR_WORD     y1, y1, x0
    XOR_WORD     x0, x0, y0
    RENAME_WORDS x2, x0, y0, y1, x1, x3, y2, y3
%elif (%1) == 3
    ANDN_WORD    y0, x1, x3
    XOR_WORD     y1, x2, y0
    OR_WORD      y2, x0, x3
    XOR_WORD     x1, x1, x0
    XOR_WORD     x3, x3, x2
    OR_WORD      x2, y0, x1
    ANDN_WORD    y0, y0, y2
    AND_WORD     y2, y2, y1
    OR_WORD      x1, x1, x3
    ANDN_WORD    y3, y2, x3
    XOR_WORD     x2, x2, y2
    AND_WORD     x0, x0, x1
    XOR_WORD     y1, y1, x0
    XOR_WORD     y0, y0, x2
    XOR_WORD     y0, y0, y1
    ANDN_WORD    y3, y3, x1
    RENAME_WORDS y3, x2, y1, y0, x0, x1, x3, y2
%elif (%1) == 4
    ANDN_WORD    y0, x0, x3
    XOR_WORD     x0, x0, x3
    XOR_WORD     y1, x1, x0
    ANDN_WORD    y2, x0, x1
    XOR_WORD     y0, y0, x2
    XOR_WORD     y2, y2, y0
    XOR_WORD     y0, y0, x3
    OR_WORD      x2, y2, y0
    XOR_WORD     y0, y0, x0
    ANDN_WORD    x1, x1, y2
    XOR_WORD     x1, x1, y1
    XOR_WORD     x0, x2, y1
    ANDN_WORD    y1, y1, x2
    XOR_WORD     y1, y1, y0
    RENAME_WORDS y2, y1, x0, x1, x2, x3, y0, y3
%elif (%1) == 5
    XOR_WORD     y0, x3, x1
    OR_WORD      y1, x3, x1
    XOR_WORD     y2, y0, x0
    AND_WORD     y0, y0, x0
    OR_WORD      x0, x0, x1
    XOR_WORD     y1, y1, x2
    XOR_WORD     y1, y1, y0
    XOR_WORD     x2, x2, x0
    ANDN_WORD    x0, x3, y1
    ANDN_WORD    x1, y1, x2
    ANDN_WORD    y0, y0, x2
    XOR_WORD     x1, x1, y2
    XOR_WORD     x3, x3, y0
    XOR_WORD     y2, y2, x0
    RENAME_WORDS y1, y2, x1, x3, x0, x2, y0, y3
%elif (%1) == 6
    XOR_WORD     y0, x1, x3
    AND_WORD     y1, x0, x3
    XOR_WORD     x2, x2, x1
    XOR_WORD     x3, x3, x0
    AND_WORD     x3, x3, x2
    XOR_WORD     x2, x2, y1
    XOR_WORD     x1, x1, x2
    XOR_WORD     x0, x0, x3
    XOR_WORD     y0, y0, x3
    ANDN_WORD    x3, x0, y0
    ANDN_WORD    y1, y0, x1
    XOR_WORD     y1, y1, x0
    XOR_WORD     x1, x1, x3
    XOR_WORD     y0, y0, y1
    RENAME_WORDS y0, x2, y1, x1, x0, x3, y2, y3
%elif (%1) == 7
    AND_WORD     y0, x3, x1
    XOR_WORD     y1, y0, x0
    XOR_WORD     x2, x2, y0
    AND_WORD     y0, x2, y1
    OR_WORD      y2, x2, x0
    XOR_WORD     x1, x1, y1
    AND_WORD     x0, x0, x1
    XOR_WORD     x3, x3, y0
    ANDN_WORD    y0, x3, y2
    OR_WORD      x1, x1, x3
    XOR_WORD     x1, x1, x2
    XOR_WORD     x0, x0, y0
    OR_WORD      x2, x0, x1
    XOR_WORD     x3, x3, x1
    XOR_WORD     x2, x2, y1
    RENAME_WORDS x0, x2, x1, x3, y0, y1, y2, y3
%endif
%endmacro

%macro VECTOR_INVERSE 1
%if (%1) == 0
    XOR_WORD     y0, x0, x1
    AND_WORD     x1, x1, x0
    XOR_WORD     x1, x1, x2
    OR_WORD      x2, x3, y0
    XOR_WORD     x3, x3, x1
    XOR_WORD     x0, x0, x2
    ANDN_WORD    x2, x1, x0
    XOR_WORD     x1, x1, x0
    XOR_WORD     y0, y0, x3
    ANDN_WORD    y1, x1, y0
    XOR_WORD     x2, x2, y0
    XOR_WORD     x1, x1, x2
    XOR_WORD     x0, x0, y1
    RENAME_WORDS x1, x0, x3, x2, y0, y1, y2, y3
%elif (%1) == 1
    XOR_WORD     x1, x1, x3
    XOR_WORD     y0, x2, x1
    ANDN_WORD    y1, x1, x0
    ANDN_WORD    y2, x3, x1
    XOR_WORD     x0, x0, y2
    XOR_WORD     x3, x3, y1
    ANDN_WORD    x1, y0, x3
    XOR_WORD     y1, x3, y0
    XOR_WORD     x2, x2, x0
    XOR_WORD     x1, x1, x0
    OR_WORD      y1, y1, x2
    XOR_WORD     x3, x3, y1
    XOR_WORD     y0, y0, y1
    RENAME_WORDS x3, y0, x1, x2, x0, y1, y2, y3
%elif (%1) == 2
    XOR_WORD     x1, x1, x2
    XOR_WORD     y0, x3, x1
    XOR_WORD     y1, x3, x0
    ANDN_WORD    y2, x1, x3
    XOR_WORD     y2, y2, x2
    AND_WORD     y0, y0, y2
    AND_WORD     x2, y2, y1
    XOR_WORD     x2, x2, x1
    XOR_WORD     y0, y0, y1
    ANDN_WORD    x1, y0, x2
    XOR_WORD     y2, y2, x2
    XOR_WORD     x0, x0, y2
    XOR_WORD     y2, y2, x1
    RENAME_WORDS y0, x0, x2, y2, x1, x3, y1, y3
%elif (%1) == 3
    XOR_WORD     y0, x2, x1
    ANDN_WORD    y1, x2, x1
    XOR_WORD     y1, y1, x0
    OR_WORD      x0, x0, y0
    OR_WORD      y2, y1, x3
    OR_WORD      x1, x1, y1
    ANDN_WORD    x3, x3, x0
    XOR_WORD     x2, x2, x3
    XOR_WORD     x3, x3, x1
    XOR_WORD     y0, y0, y2
    OR_WORD      x0, x3, y0
    XOR_WORD     x2, x2, y1
    AND_WORD     x3, x3, y0
    XOR_WORD     x0, x0, y1
    XOR_WORD     y1, y1, x3
    RENAME_WORDS y0, x0, x2, y1, x1, x3, y2, y3
%elif (%1) == 4
    OR_WORD      y0, x0, x1
    OR_WORD      y1, x2, x0
    ANDN_WORD    y2, x3, y1
    XOR_WORD     x2, x2, y0
    XOR_WORD     x1, x1, x2
    AND_WORD     y0, x2, x3
    XOR_WORD     y2, y2, x2
    XOR_WORD     y0, y0, x0
    OR_WORD      x0, y2, y0
    XOR_WORD     x1, x1, y0
    XOR_WORD     x0, x0, x1
    XOR_WORD     x3, x3, x1
    ANDN_WORD    x1, x0, x3
    XOR_WORD     y0, y0, x1
    RENAME_WORDS x0, y2, y0, x3, x1, x2, y1, y3
%elif (%1) == 5
    AND_WORD     y0, x2, x1
    AND_WORD     y1, x2, x0
    ANDN_WORD    y2, x0, x1
    XOR_WORD     y0, y0, x0
    XOR_WORD     x3, x3, y0
    OR_WORD      x0, x0, x3
    XOR_WORD     x1, x1, x0
    OR_WORD      x3, x3, y2
    XOR_WORD     x3, x3, x2
    XOR_WORD     y2, y2, x3
    AND_WORD     x0, x3, x1
    XOR_WORD     x0, x0, y0
    XOR_WORD     x3, x3, x1
    XOR_WORD     y1, y1, x1
    RENAME_WORDS x3, y2, x0, y1, x1, x2, y0, y3
%elif (%1) == 6
    XOR_WORD     y0, x2, x0
    ANDN_WORD    y1, x0, x2
    XOR_WORD     y1, y1, x1
    OR_WORD      x2, x3, y0
    XOR_WORD     x2, x2, x0
    XOR_WORD     x3, x3, y1
    XOR_WORD     x0, x3, x2
    XOR_WORD     y0, y0, x3
    ANDN_WORD    y2, x2, y0
    ANDN_WORD    x1, x1, x0
    XOR_WORD     y2, y2, y1
    XOR_WORD     x3, x3, x1
    XOR_WORD     x1, x1, x2
    RENAME_WORDS x3, y0, y2, x1, x0, x2, y1, y3
%elif (%1) == 7
    ANDN_WORD    y0, x2, x0
    XOR_WORD     x1, x1, y0
    ANDN_WORD    y0, x0, x3
    OR_WORD      y1, x3, x2
    ANDN_WORD    y0, y0, y1
    ANDN_WORD    y2, x1, y1
    XOR_WORD     x2, x2, x1
    ANDN_WORD    x1, y0, x2
    XOR_WORD     x0, x0, y2
    XOR_WORD     x3, x3, x0
    XOR_WORD     x1, x1, x0
    ANDN_WORD    x0, x3, x1
    AND_WORD     y1, y0, x3
    XOR_WORD     x2, x2, y1
    XOR_WORD     y0, y0, x0
    RENAME_WORDS x2, x3, x1, y0, x0, y1, y2, y3
%endif
%endmacro

%endif
