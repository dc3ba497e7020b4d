; Written by tools/gen_tables.py. Do not edit.
;
; Serpent's S-boxes as S(x) ^ S(0): the circuits of tools/circuits/ternary.tsv, on the words x0 to
; x3, with y0 to y3 to spare. The results stay where they fall, and each circuit's last line gives
; those registers the words' names.
;
; Needs:   the words and hooks of serpent/vector/words.inc
; Defines: VECTOR_SBOX, VECTOR_INVERSE

%ifndef GEN_SERPENT_VECTOR_TERNARY_INC
%define GEN_SERPENT_VECTOR_TERNARY_INC

%macro VECTOR_SBOX 1
%if (%1) == 0
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x1, x3, 0x36
    TERNARY_WORD x0, x1, x3, 0x6c
    COPY_WORD    x1, x0
    TERNARY_WORD x1, x3, x2, 0x36
    XOR_WORD     x2, x2, y0
    COPY_WORD    x3, x2
    TERNARY_WORD x3, x0, x1, 0x36
    COPY_WORD    x0, x3
    TERNARY_WORD x0, y0, x1, 0x9c
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x1, x2, 0x36
    RENAME_WORDS x3, y0, x0, x2, x1, y1, y2, y3
%elif (%1) == 1
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x1, x3, 0xd8
    TERNARY_WORD x2, x1, x0, 0xb4
    TERNARY_WORD x0, x3, x1, 0x96
    COPY_WORD    x1, x0
    TERNARY_WORD x1, x2, y0, 0xe8
    TERNARY_WORD x0, x2, y0, 0xd2
    XOR_WORD     x3, x3, x2
    COPY_WORD    y1, x0
    TERNARY_WORD y1, x2, y0, 0x96
    RENAME_WORDS x1, y1, x3, x0, x2, y0, y2, y3
%elif (%1) == 2
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x0, x1, 0x96
    COPY_WORD    x1, x2
    TERNARY_WORD x1, x3, x0, 0x6c
    COPY_WORD    x3, x1
    TERNARY_WORD x3, x2, x0, 0x9c
    COPY_WORD    x2, x3
    TERNARY_WORD x2, y0, x1, 0xa6
    COPY_WORD    y1, x1
    TERNARY_WORD y1, x0, y0, 0x96
    COPY_WORD    x0, x3
    TERNARY_WORD x0, x1, y0, 0xb2
    COPY_WORD    x1, x2
    TERNARY_WORD x1, y0, x3, 0x5c
    RENAME_WORDS y1, x0, x2, x1, x3, y0, y2, y3
%elif (%1) == 3
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x1, x3, 0x3a
    COPY_WORD    y1, y0
    TERNARY_WORD y1, x2, x3, 0xa6
    COPY_WORD    x3, y1
    TERNARY_WORD x3, x0, x1, 0x1e
    TERNARY_WORD y1, y0, x0, 0x42
    TERNARY_WORD y1, x2, x3, 0x96
    COPY_WORD    x1, x3
    TERNARY_WORD x1, x0, y0, 0x9c
    COPY_WORD    x0, x1
    TERNARY_WORD x0, y1, y0, 0xe2
    TERNARY_WORD x1, y1, y0, 0x96
    RENAME_WORDS x0, y1, x1, x3, x2, y0, y2, y3
%elif (%1) == 4
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x3, x1, 0x96
    TERNARY_WORD x2, x3, x0, 0x1e
    TERNARY_WORD x0, x3, x1, 0xd8
    COPY_WORD    x3, x0
    TERNARY_WORD x3, x1, x2, 0x96
    COPY_WORD    y1, x3
    TERNARY_WORD y1, y0, x1, 0x9c
    COPY_WORD    x1, x3
    TERNARY_WORD x1, x0, y0, 0x5c
    COPY_WORD    x0, x1
    TERNARY_WORD x0, x2, y0, 0x9c
    RENAME_WORDS x3, x0, x1, y1, x2, y0, y2, y3
%elif (%1) == 5
    TERNARY_WORD x2, x1, x0, 0x78
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x1, x3, 0x96
    TERNARY_WORD x0, x3, x1, 0xe2
    COPY_WORD    x1, x0
    TERNARY_WORD x1, x2, x3, 0x96
    COPY_WORD    y1, x1
    TERNARY_WORD y1, y0, x3, 0x9c
    COPY_WORD    x3, x1
    TERNARY_WORD x3, x0, y0, 0xac
    COPY_WORD    x0, x3
    TERNARY_WORD x0, x2, y0, 0x36
    RENAME_WORDS x1, y1, x3, x0, x2, y0, y2, y3
%elif (%1) == 6
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x1, x0, 0x96
    COPY_WORD    y1, y0
    TERNARY_WORD y1, x3, x2, 0x9a
    COPY_WORD    x2, y0
    TERNARY_WORD x2, x3, x0, 0x5c
    COPY_WORD    y2, x2
    TERNARY_WORD y2, y1, x1, 0x9c
    COPY_WORD    x1, y0
    TERNARY_WORD x1, x0, x3, 0xb4
    COPY_WORD    x0, x2
    TERNARY_WORD x0, y0, y1, 0x6c
    COPY_WORD    x3, x0
    TERNARY_WORD x3, y2, x2, 0x9a
    RENAME_WORDS y2, x1, x0, x3, x2, y0, y1, y3
%elif (%1) == 7
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x3, x1, 0xa6
    COPY_WORD    y1, x2
    TERNARY_WORD y1, x1, x3, 0x9e
    COPY_WORD    y2, x0
    TERNARY_WORD y2, x3, x1, 0x1c
    COPY_WORD    x1, y1
    TERNARY_WORD x1, y0, x3, 0x86
    TERNARY_WORD x1, y1, x0, 0xc6
    TERNARY_WORD y1, y0, x0, 0xb4
    COPY_WORD    x0, y1
    TERNARY_WORD x0, y2, y0, 0x56
    COPY_WORD    x3, x0
    TERNARY_WORD x3, x2, y2, 0x56
    RENAME_WORDS y1, x3, x1, x0, x2, y0, y2, y3
%endif
%endmacro

%macro VECTOR_INVERSE 1
%if (%1) == 0
    TERNARY_WORD x2, x1, x0, 0x78
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x0, x1, 0x3a
    COPY_WORD    y1, x3
    TERNARY_WORD y1, x0, x1, 0x96
    COPY_WORD    x0, y1
    TERNARY_WORD x0, x2, y0, 0x1e
    TERNARY_WORD y1, y0, x2, 0x78
    XOR_WORD     x2, x2, x3
    COPY_WORD    x1, y1
    TERNARY_WORD x1, x0, y0, 0x6a
    RENAME_WORDS y1, x1, x2, x0, x3, y0, y2, y3
%elif (%1) == 1
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x1, x0, 0xa6
    TERNARY_WORD x3, x0, x1, 0x9c
    COPY_WORD    x0, x3
    TERNARY_WORD x0, x1, x2, 0x36
    XOR_WORD     x2, x2, y0
    COPY_WORD    x1, x2
    TERNARY_WORD x1, x0, x3, 0x6a
    COPY_WORD    x3, x1
    TERNARY_WORD x3, x0, y0, 0xa6
    COPY_WORD    y0, x1
    TERNARY_WORD y0, x2, x0, 0x6a
    RENAME_WORDS x1, y0, x3, x2, x0, y1, y2, y3
%elif (%1) == 2
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x2, x1, 0x5c
    COPY_WORD    y1, x3
    TERNARY_WORD y1, x2, x1, 0x36
    XOR_WORD     x3, x3, x0
    TERNARY_WORD x3, y1, y0, 0x78
    TERNARY_WORD y1, y0, x0, 0x78
    COPY_WORD    x1, y1
    TERNARY_WORD x1, y0, x0, 0x96
    COPY_WORD    x0, y1
    TERNARY_WORD x0, x3, y0, 0x6a
    RENAME_WORDS x3, x1, y1, x0, x2, y0, y2, y3
%elif (%1) == 3
    XOR_WORD     y0, x2, x1
    COPY_WORD    y1, x2
    TERNARY_WORD y1, x1, x0, 0xa6
    COPY_WORD    x0, y1
    TERNARY_WORD x0, y0, x3, 0x36
    COPY_WORD    y2, y1
    TERNARY_WORD y2, x3, y0, 0x94
    COPY_WORD    x3, y2
    TERNARY_WORD x3, x2, x0, 0x96
    TERNARY_WORD y2, y1, x1, 0xd2
    COPY_WORD    x1, y2
    TERNARY_WORD x1, y1, x0, 0x36
    TERNARY_WORD y2, x0, y1, 0xa6
    RENAME_WORDS x0, x1, x3, y2, x2, y0, y1, y3
%elif (%1) == 4
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x1, x0, 0xd2
    COPY_WORD    y1, x3
    TERNARY_WORD y1, x2, x0, 0x0e
    TERNARY_WORD y1, y0, x1, 0x96
    COPY_WORD    x1, y1
    TERNARY_WORD x1, x3, x0, 0x6a
    COPY_WORD    x0, x1
    TERNARY_WORD x0, x3, y0, 0x96
    COPY_WORD    x2, x1
    TERNARY_WORD x2, y0, y1, 0xc6
    COPY_WORD    x3, x2
    TERNARY_WORD x3, x1, x0, 0xc6
    RENAME_WORDS x2, y1, x3, x0, x1, y0, y2, y3
%elif (%1) == 5
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x1, x0, 0x2c
    TERNARY_WORD y0, x3, x0, 0x1e
    TERNARY_WORD x3, x0, x2, 0xa6
    COPY_WORD    x2, y0
    TERNARY_WORD x2, x1, x0, 0x6a
    COPY_WORD    x0, x2
    TERNARY_WORD x0, x3, x1, 0x96
    COPY_WORD    x1, x2
    TERNARY_WORD x1, x3, y0, 0xc6
    COPY_WORD    x3, x1
    TERNARY_WORD x3, x0, x2, 0x9a
    RENAME_WORDS x0, x1, x3, y0, x2, y1, y2, y3
%elif (%1) == 6
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x2, x0, 0xb4
    TERNARY_WORD x3, x0, x2, 0xe8
    COPY_WORD    y1, y0
    TERNARY_WORD y1, x2, x0, 0x96
    COPY_WORD    x0, x3
    TERNARY_WORD x0, y0, x1, 0x36
    TERNARY_WORD x3, y0, x1, 0x6c
    XOR_WORD     x1, x1, y1
    COPY_WORD    x2, x3
    TERNARY_WORD x2, x0, y1, 0x6a
    RENAME_WORDS x0, x1, x2, x3, y0, y1, y2, y3
%elif (%1) == 7
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x0, x2, 0xca
    COPY_WORD    y1, x3
    TERNARY_WORD y1, x0, x1, 0x46
    COPY_WORD    x0, x3
    TERNARY_WORD x0, x2, x1, 0xc2
    COPY_WORD    x2, x0
    TERNARY_WORD x2, x1, y1, 0x96
    TERNARY_WORD x0, y0, y1, 0xb4
    XOR_WORD     x3, x3, x0
    TERNARY_WORD x0, y0, x2, 0xd2
    COPY_WORD    x1, x0
    TERNARY_WORD x1, y0, x3, 0xc6
    RENAME_WORDS x2, x0, x3, x1, y0, y1, y2, y3
%endif
%endmacro

%endif
