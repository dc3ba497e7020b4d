; Written by tools/gen_tables.py. Do not edit.

; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that. Each takes the words x0 to
; x3, and may use y0 to y3. The gates are those of serpent/vector/words.inc, and take the result first. The
; outputs stay where they fall, and RENAME_WORDS calls them x0 to x3.

%macro SERPENT_SBOX0 0
    AND_WORD     y0, x3, x1
    ANDN_WORD    y1, x1, x0
    XOR_WORD     y2, x2, x0
    AND_WORD     x0, x0, x3
    XOR_WORD     y2, y2, x3
    OR_WORD      y0, y0, y1
    XOR_WORD     y1, y1, x0
    ANDN_WORD    x3, x3, x1
    OR_WORD      x2, x2, y0
    OR_WORD      y1, y1, y2
    XOR_WORD     x1, x1, y2
    XOR_WORD     y0, y0, y2
    XOR_WORD     x2, x2, x1
    ANDN_WORD    x3, x3, y1
    XOR_WORD     x1, x1, x0
    XOR_WORD     y0, y0, x3
    RENAME_WORDS x3, y0, x2, x1, x0, y1, y2, y3
%endmacro

%macro SERPENT_SBOX1 0
    XOR_WORD     y0, x3, x1
    XOR_WORD     y1, x0, y0
    ANDN_WORD    y2, x0, x1
    ANDN_WORD    y0, y0, x0
    ANDN_WORD    x0, x3, y1
    XOR_WORD     y2, y2, x2
    OR_WORD      x2, y1, x1
    XOR_WORD     x0, x0, x1
    OR_WORD      y0, y0, y2
    XOR_WORD     x3, x3, y2
    AND_WORD     x2, x2, y0
    ANDN_WORD    x1, x0, y0
    ANDN_WORD    y2, y2, x0
    XOR_WORD     x1, x1, y1
    XOR_WORD     y2, y2, y1
    RENAME_WORDS x2, x1, x3, y2, x0, y0, y1, y3
%endmacro

%macro SERPENT_SBOX2 0
    AND_WORD     y0, x2, x0
    ANDN_WORD    y1, x0, x3
    XOR_WORD     y2, x2, x1
    XOR_WORD     x3, x3, y0
    XOR_WORD     y1, y1, x2
    XOR_WORD     x0, x0, y2
    ANDN_WORD    x2, y1, x0
    AND_WORD     x1, x1, x3
    XOR_WORD     y2, y2, x3
    XOR_WORD     x2, x2, x3
    XOR_WORD     y1, y1, x1
    XOR_WORD     x0, x0, x1
    XOR_WORD     y1, y1, x2
    RENAME_WORDS y2, y1, x2, x0, x1, x3, y0, y3
%endmacro

%macro SERPENT_SBOX3 0
    ANDN_WORD    y0, x3, x1
    XOR_WORD     y1, x1, x0
    ANDN_WORD    y2, x0, x3
    XOR_WORD     y0, y0, x2
    AND_WORD     x1, x1, x0
    OR_WORD      y2, y2, y0
    XOR_WORD     y0, y0, y1
    XOR_WORD     y3, x1, x0
    OR_WORD      x2, x2, y2
    ANDN_WORD    x1, x1, y0
    OR_WORD      y3, y3, y2
    AND_WORD     y1, y1, x3
    XOR_WORD     x2, x2, y0
    XOR_WORD     x1, x1, x3
    XOR_WORD     x0, x0, y3
    XOR_WORD     y1, y1, y3
    XOR_WORD     x0, x0, x1
    RENAME_WORDS x2, x0, x1, y1, x3, y0, y2, y3
%endmacro

%macro SERPENT_SBOX4 0
    XOR_WORD     y0, x3, x1
    OR_WORD      y1, x3, x0
    XOR_WORD     y2, x0, x2
    XOR_WORD     y0, y0, x0
    OR_WORD      x3, x3, x2
    XOR_WORD     y3, x2, x1
    XOR_WORD     y2, y2, y1
    ANDN_WORD    x3, y0, x3
    ANDN_WORD    y3, y3, x0
    AND_WORD     x0, y0, x1
    XOR_WORD     x0, x0, y2
    XOR_WORD     y1, y1, x3
    ANDN_WORD    x1, x1, y2
    OR_WORD      x3, x3, y3
    XOR_WORD     y1, y1, x2
    XOR_WORD     x1, x1, y0
    RENAME_WORDS x0, y1, x3, x1, x2, y0, y2, y3
%endmacro

%macro SERPENT_SBOX5 0
    XOR_WORD     y0, x1, x3
    ANDN_WORD    y1, x0, x1
    XOR_WORD     y0, y0, x0
    ANDN_WORD    y2, x2, x0
    XOR_WORD     x0, x3, x2
    XOR_WORD     x2, x2, y1
    AND_WORD     y1, y0, x3
    OR_WORD      x0, x0, x1
    OR_WORD      y2, y2, y0
    ANDN_WORD    x3, x3, x2
    XOR_WORD     x1, x1, y2
    XOR_WORD     y1, y1, x2
    AND_WORD     y2, y2, x0
    XOR_WORD     y0, y0, x3
    XOR_WORD     x2, x2, x1
    RENAME_WORDS y1, y0, y2, x2, x0, x1, x3, y3
%endmacro

%macro SERPENT_SBOX6 0
    XOR_WORD     y0, x1, x3
    ANDN_WORD    y1, x3, x0
    ANDN_WORD    y2, x1, x2
    OR_WORD      x3, x3, x2
    XOR_WORD     y3, x0, y0
    XOR_WORD     y1, y1, x2
    XOR_WORD     y2, y2, y0
    ANDN_WORD    x2, y3, x3
    AND_WORD     y2, y2, y3
    ANDN_WORD    y0, y0, y1
    XOR_WORD     x0, x0, y1
    OR_WORD      x2, x2, y0
    XOR_WORD     y0, y0, y2
    XOR_WORD     x1, x1, x0
    XOR_WORD     y2, y2, x0
    RENAME_WORDS y0, x1, x2, y2, x0, x3, y1, y3
%endmacro

%macro SERPENT_SBOX7 0
    ANDN_WORD    y0, x3, x0
    ANDN_WORD    y1, x1, x0
    XOR_WORD     y2, x2, x0
    XOR_WORD     x3, x3, x2
    XOR_WORD     y0, y0, x1
    ANDN_WORD    y3, y2, x1
    ANDN_WORD    x1, y1, x0
    XOR_WORD     x0, x3, y2
    ANDN_WORD    y3, y3, x3
    OR_WORD      x1, x1, x3
    OR_WORD      y2, y2, y0
    ANDN_WORD    x3, y1, x2
    OR_WORD      x0, x0, y1
    XOR_WORD     y3, y3, y0
    AND_WORD     x1, x1, y2
    XOR_WORD     y0, y0, x3
    XOR_WORD     y2, y2, x0
    RENAME_WORDS x1, y2, y3, y0, x0, x2, x3, y1
%endmacro

%macro SERPENT_INVERSE0 0
    XOR_WORD     x0, x0, x1
    XOR_WORD     x2, x2, x3
    ANDN_WORD    y0, x3, x0
    ANDN_WORD    y1, x0, x3
    ANDN_WORD    x3, x0, x1
    XOR_WORD     y2, x2, y0
    XOR_WORD     y1, y1, x1
    XOR_WORD     y0, y0, x1
    XOR_WORD     x3, x3, x2
    AND_WORD     y2, y2, y1
    XOR_WORD     x0, x0, x3
    ANDN_WORD    x2, x2, y0
    XOR_WORD     x0, x0, y2
    XOR_WORD     x2, x2, y1
    XOR_WORD     y0, y0, y2
    RENAME_WORDS y0, x2, x3, x0, x1, y1, y2, y3
%endmacro

%macro SERPENT_INVERSE1 0
    XOR_WORD     y0, x0, x1
    XOR_WORD     y1, x3, y0
    XOR_WORD     y0, y0, x2
    AND_WORD     x1, x1, x3
    XOR_WORD     x3, x3, x0
    ANDN_WORD    y2, y1, x0
    OR_WORD      x0, y0, x1
    XOR_WORD     y3, x3, y0
    OR_WORD      x0, x0, y2
    XOR_WORD     y2, y2, x3
    XOR_WORD     y0, y0, x1
    ANDN_WORD    x2, x2, y2
    XOR_WORD     y3, y3, x0
    XOR_WORD     x0, x0, y2
    XOR_WORD     x2, x2, y1
    RENAME_WORDS x0, y3, x2, y0, x1, x3, y1, y2
%endmacro

%macro SERPENT_INVERSE2 0
    OR_WORD      y0, x0, x2
    AND_WORD     y1, x0, x2
    AND_WORD     y2, x3, x0
    XOR_WORD     y1, y1, x1
    ANDN_WORD    x1, x1, x3
    XOR_WORD     y0, y0, x3
    AND_WORD     x3, x3, x2
    OR_WORD      y2, y2, y1
    XOR_WORD     x0, x0, x3
    XOR_WORD     x3, x1, y0
    ANDN_WORD    y3, y1, y0
    AND_WORD     y1, y1, x2
    XOR_WORD     x2, x2, y2
    XOR_WORD     y3, y3, x3
    XOR_WORD     y1, y1, x3
    XOR_WORD     y2, y2, x0
    XOR_WORD     x2, x2, x1
    RENAME_WORDS y1, y2, x2, y3, x0, x1, x3, y0
%endmacro

%macro SERPENT_INVERSE3 0
    XOR_WORD     y0, x1, x2
    OR_WORD      y1, x0, x2
    ANDN_WORD    x2, x2, x1
    ANDN_WORD    y2, x3, y0
    XOR_WORD     y1, y1, x2
    XOR_WORD     x2, x2, x0
    XOR_WORD     x0, y0, x3
    OR_WORD      x3, x3, x2
    AND_WORD     y1, y1, x0
    ANDN_WORD    y2, y2, x2
    OR_WORD      y3, x1, x0
    XOR_WORD     x2, x2, x1
    ANDN_WORD    x1, y2, y3
    ANDN_WORD    x0, x0, x3
    XOR_WORD     y0, y0, x3
    XOR_WORD     y1, y1, y2
    XOR_WORD     x2, x2, x0
    RENAME_WORDS y0, x1, x2, y1, x0, x3, y2, y3
%endmacro

%macro SERPENT_INVERSE4 0
    OR_WORD      y0, x0, x1
    OR_WORD      y1, x2, x0
    XOR_WORD     x2, x2, y0
    ANDN_WORD    y2, x3, y1
    XOR_WORD     y1, x0, x3
    XOR_WORD     x1, x1, x2
    XOR_WORD     x2, x2, y2
    XOR_WORD     y0, y0, y2
    ANDN_WORD    y2, y1, x2
    XOR_WORD     y1, y1, x1
    AND_WORD     x3, x3, x2
    XOR_WORD     y2, y2, x1
    XOR_WORD     x0, x0, x3
    XOR_WORD     x3, x3, y1
    ANDN_WORD    y0, y0, y1
    XOR_WORD     x0, x0, y0
    RENAME_WORDS y2, x2, x0, x3, x1, y0, y1, y3
%endmacro

%macro SERPENT_INVERSE5 0
    AND_WORD     y0, x1, x2
    OR_WORD      y1, x1, x0
    XOR_WORD     y2, x0, x2
    AND_WORD     y1, y1, x3
    ANDN_WORD    y3, y2, x2
    XOR_WORD     x2, x2, y0
    XOR_WORD     y0, y0, x3
    XOR_WORD     y3, y3, x1
    AND_WORD     x1, x1, x0
    XOR_WORD     x2, x2, y1
    OR_WORD      x0, x0, y0
    ANDN_WORD    y2, y2, x3
    XOR_WORD     x1, x1, x2
    OR_WORD      y1, y1, y3
    XOR_WORD     x2, x2, x0
    XOR_WORD     y3, y3, x0
    XOR_WORD     y1, y1, y2
    RENAME_WORDS x1, x2, y1, y3, x0, x3, y0, y2
%endmacro

%macro SERPENT_INVERSE6 0
    AND_WORD     y0, x2, x0
    XOR_WORD     x0, x0, x2
    XOR_WORD     y1, x1, y0
    XOR_WORD     x2, x2, x3
    AND_WORD     x3, x3, x0
    ANDN_WORD    y2, y0, x1
    ANDN_WORD    x1, x3, y2
    XOR_WORD     y1, y1, x2
    XOR_WORD     x3, x3, x2
    XOR_WORD     y0, y0, x2
    XOR_WORD     x2, x3, x1
    AND_WORD     x3, x3, y1
    XOR_WORD     x1, x1, y1
    XOR_WORD     y1, y1, x0
    XOR_WORD     y0, y0, x0
    XOR_WORD     y0, y0, x3
    RENAME_WORDS x2, y1, y0, x1, x0, x3, y2, y3
%endmacro

%macro SERPENT_INVERSE7 0
    ANDN_WORD    y0, x2, x0
    ANDN_WORD    y1, x1, x0
    ANDN_WORD    y2, x3, x2
    XOR_WORD     x1, x1, y0
    ANDN_WORD    y1, y1, x3
    OR_WORD      y0, x0, x2
    OR_WORD      y2, y2, x1
    ANDN_WORD    y3, y1, x0
    ANDN_WORD    x3, x3, x1
    XOR_WORD     y1, y1, x2
    XOR_WORD     y3, y3, y0
    ANDN_WORD    y0, y0, y2
    XOR_WORD     x3, x3, x0
    XOR_WORD     y3, y3, y2
    XOR_WORD     y0, y0, y1
    XOR_WORD     y2, y2, x3
    XOR_WORD     x3, x3, y1
    RENAME_WORDS y3, y2, x3, y0, x0, x1, x2, y1
%endmacro
