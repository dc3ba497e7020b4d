; Written by tools/gen_tables.py. Do not edit.

; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that. Each takes the words x0 to
; x3, and may use y0 to y3. The gates are those of serpent_words.inc, and take the result first. The
; outputs stay where they fall, and RENAME_WORDS calls them x0 to x3.

%macro SERPENT_SBOX0 0
    TERNARY_WORD x1, x0, x3, 0x78
    TERNARY_WORD x0, x1, x3, 0x96
    TERNARY_WORD x3, x1, x2, 0x1e
    XOR_WORD     x2, x2, x0
    TERNARY_WORD x1, x3, x2, 0x1e
    TERNARY_WORD x0, x1, x3, 0xb4
    TERNARY_WORD x3, x2, x1, 0x1e
    RENAME_WORDS x1, x3, x0, x2, y0, y1, y2, y3
%endmacro

%macro SERPENT_SBOX1 0
    TERNARY_WORD x2, x1, x0, 0xb4
    TERNARY_WORD x0, x3, x1, 0x96
    TERNARY_WORD x1, x3, x0, 0xd2
    XOR_WORD     x3, x3, x2
    COPY_WORD    y0, x1
    TERNARY_WORD y0, x0, x2, 0xe8
    TERNARY_WORD x0, x1, x2, 0xd2
    TERNARY_WORD x1, x2, x0, 0x96
    RENAME_WORDS y0, x0, x3, x1, x2, y1, y2, y3
%endmacro

%macro SERPENT_SBOX2 0
    TERNARY_WORD x3, x2, x0, 0x78
    TERNARY_WORD x0, x2, x3, 0x78
    TERNARY_WORD x1, x2, x3, 0x96
    TERNARY_WORD x0, x3, x1, 0xd2
    TERNARY_WORD x2, x3, x1, 0xb4
    TERNARY_WORD x3, x2, x0, 0xd2
    TERNARY_WORD x2, x3, x0, 0x78
    RENAME_WORDS x1, x2, x3, x0, y0, y1, y2, y3
%endmacro

%macro SERPENT_SBOX3 0
    COPY_WORD    y0, x2
    TERNARY_WORD y0, x3, x0, 0x2c
    COPY_WORD    y1, x1
    TERNARY_WORD y1, x3, x2, 0xd0
    TERNARY_WORD y1, y0, x0, 0x1e
    TERNARY_WORD x2, x1, x0, 0x52
    TERNARY_WORD x0, x1, x3, 0xb6
    TERNARY_WORD x3, x2, x0, 0x6c
    TERNARY_WORD x0, x1, y0, 0x58
    TERNARY_WORD y0, x2, x1, 0x16
    RENAME_WORDS y1, x0, x3, y0, x1, x2, y2, y3
%endmacro

%macro SERPENT_SBOX4 0
    TERNARY_WORD x2, x0, x3, 0xd2
    TERNARY_WORD x0, x2, x1, 0xd2
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x2, x3, 0x96
    TERNARY_WORD x3, x0, x2, 0xa4
    XOR_WORD     x3, x3, x1
    TERNARY_WORD x2, x1, y0, 0x78
    TERNARY_WORD x0, x3, x2, 0xd2
    RENAME_WORDS x2, x3, x0, y0, x1, y1, y2, y3
%endmacro

%macro SERPENT_SBOX5 0
    TERNARY_WORD x2, x1, x0, 0xb4
    TERNARY_WORD x1, x3, x2, 0xb4
    COPY_WORD    y0, x1
    TERNARY_WORD y0, x2, x0, 0xec
    TERNARY_WORD y0, x3, x0, 0x96
    TERNARY_WORD x0, x1, x2, 0x96
    TERNARY_WORD x3, x2, x0, 0x6c
    TERNARY_WORD x1, x3, y0, 0xb4
    RENAME_WORDS x3, x0, x1, y0, x2, y1, y2, y3
%endmacro

%macro SERPENT_SBOX6 0
    TERNARY_WORD x2, x3, x0, 0x78
    XOR_WORD     x1, x1, x2
    TERNARY_WORD x0, x3, x1, 0x96
    TERNARY_WORD x3, x0, x1, 0x78
    TERNARY_WORD x0, x2, x3, 0xd2
    TERNARY_WORD x3, x0, x2, 0x96
    TERNARY_WORD x2, x3, x0, 0xb4
    RENAME_WORDS x3, x1, x0, x2, y0, y1, y2, y3
%endmacro

%macro SERPENT_SBOX7 0
    TERNARY_WORD x3, x1, x2, 0xd2
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x1, x0, 0xac
    TERNARY_WORD x0, x3, x1, 0x78
    TERNARY_WORD x2, y0, x0, 0x96
    TERNARY_WORD x1, x0, y0, 0x2c
    TERNARY_WORD x1, x2, x3, 0x6a
    TERNARY_WORD x3, y0, x2, 0xe4
    TERNARY_WORD x0, x1, x3, 0x1e
    RENAME_WORDS x3, x0, x1, x2, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE0 0
    TERNARY_WORD x2, x0, x1, 0x78
    TERNARY_WORD x0, x1, x3, 0x96
    TERNARY_WORD x1, x3, x0, 0x78
    TERNARY_WORD x0, x2, x1, 0x1e
    TERNARY_WORD x1, x2, x0, 0x96
    XOR_WORD     x3, x3, x2
    TERNARY_WORD x2, x0, x1, 0x1e
    RENAME_WORDS x1, x2, x3, x0, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE1 0
    TERNARY_WORD x0, x3, x1, 0xb4
    TERNARY_WORD x1, x3, x0, 0x96
    TERNARY_WORD x3, x2, x0, 0xd2
    XOR_WORD     x2, x2, x1
    TERNARY_WORD x0, x2, x3, 0xd2
    TERNARY_WORD x1, x0, x3, 0x78
    TERNARY_WORD x3, x0, x2, 0x1e
    RENAME_WORDS x3, x0, x1, x2, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE2 0
    TERNARY_WORD x2, x3, x1, 0x1e
    TERNARY_WORD x1, x2, x3, 0x1e
    XOR_WORD     x3, x3, x0
    TERNARY_WORD x3, x2, x1, 0x78
    TERNARY_WORD x2, x1, x0, 0x78
    TERNARY_WORD x0, x2, x1, 0x96
    TERNARY_WORD x1, x3, x2, 0x78
    RENAME_WORDS x3, x0, x2, x1, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE3 0
    XOR_WORD     y0, x1, x2
    TERNARY_WORD x0, x2, x1, 0xd2
    TERNARY_WORD y0, x0, x3, 0x1e
    TERNARY_WORD x3, y0, x0, 0xa4
    TERNARY_WORD x1, x3, x0, 0x9c
    TERNARY_WORD x0, x1, y0, 0x1e
    TERNARY_WORD x1, x0, y0, 0x96
    XOR_WORD     x3, x3, x2
    RENAME_WORDS y0, x0, x3, x1, x2, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE4 0
    TERNARY_WORD x2, x1, x0, 0xd2
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x2, x0, 0x0e
    TERNARY_WORD x1, y0, x2, 0x96
    TERNARY_WORD x0, x3, x1, 0x78
    TERNARY_WORD x3, x0, x2, 0x96
    TERNARY_WORD x2, x0, x1, 0xd2
    TERNARY_WORD x0, x2, x3, 0xd2
    RENAME_WORDS x2, x1, x0, x3, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE5 0
    TERNARY_WORD x2, x3, x0, 0xd2
    COPY_WORD    y0, x0
    TERNARY_WORD y0, x2, x1, 0x62
    XOR_WORD     x3, x3, y0
    TERNARY_WORD x0, x1, x3, 0x78
    TERNARY_WORD x1, x0, x2, 0x96
    TERNARY_WORD x2, x3, x0, 0xb4
    TERNARY_WORD x0, x2, x1, 0xb4
    RENAME_WORDS x1, x2, x0, x3, y0, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE6 0
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x2, x0, 0xb4
    TERNARY_WORD x3, x2, x0, 0xe8
    TERNARY_WORD x0, x2, y0, 0x96
    TERNARY_WORD y0, x3, x1, 0x1e
    TERNARY_WORD x3, y0, x1, 0x96
    XOR_WORD     x1, x1, x0
    TERNARY_WORD x0, x3, y0, 0x78
    RENAME_WORDS y0, x1, x0, x3, x2, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE7 0
    COPY_WORD    y0, x3
    TERNARY_WORD y0, x2, x0, 0x72
    TERNARY_WORD x1, x2, x0, 0x1e
    XOR_WORD     x2, x2, x3
    TERNARY_WORD x3, x2, x1, 0x98
    XOR_WORD     x0, x0, x3
    TERNARY_WORD x2, x1, y0, 0x74
    TERNARY_WORD x1, x0, x2, 0x78
    TERNARY_WORD y0, x3, x1, 0x96
    RENAME_WORDS x1, x0, y0, x2, x3, y1, y2, y3
%endmacro
