; Written by tools/gen_tables.py. Do not edit.

; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1-%4   out        the result, word 0 first
;   %5-%8   in, lost   x
;   %9-%12  clobbered

%macro SERPENT_SBOX0 12
    vpxor   %9, %5, %8
    vpxor   %10, %8, %7
    vpor    %8, %5, %8
    vpxor   %8, %8, %6
    vpand   %6, %9, %6
    vpxor   %6, %10, %6
    vpxor   %5, %10, %5
    vpandn  %10, %6, %5
    vpxor   %4, %8, %7
    vpandn  %7, %4, %6
    vpxor   %1, %7, %5
    vpxor   %2, %6, %1
    vpxor   %3, %10, %8
%endmacro

%macro SERPENT_SBOX1 12
    vpxor   %9, %5, %6
    vpandn  %10, %8, %9
    vpandn  %5, %5, %6
    vpxor   %7, %5, %7
    vpxor   %3, %7, %8
    vpxor   %9, %3, %9
    vpxor   %10, %6, %10
    vpxor   %10, %7, %10
    vpand   %6, %9, %10
    vpxor   %1, %7, %6
    vpor    %7, %10, %7
    vpxor   %4, %9, %7
    vpxor   %2, %4, %10
%endmacro

%macro SERPENT_SBOX2 12
    vpand   %9, %5, %7
    vpxor   %9, %8, %9
    vpandn  %8, %6, %9
    vpxor   %5, %8, %5
    vpxor   %7, %9, %7
    vpxor   %1, %6, %7
    vpxor   %4, %1, %5
    vpandn  %5, %5, %9
    vpxor   %7, %5, %7
    vpandn  %5, %7, %4
    vpxor   %3, %5, %9
    vpxor   %2, %7, %3
%endmacro

%macro SERPENT_SBOX3 12
    vpxor   %9, %5, %6
    vpandn  %6, %8, %6
    vpxor   %6, %7, %6
    vpand   %7, %5, %6
    vpor    %7, %9, %7
    vpxor   %7, %8, %7
    vpor    %8, %9, %7
    vpxor   %5, %8, %5
    vpandn  %8, %6, %5
    vpxor   %1, %8, %9
    vpxor   %3, %7, %6
    vpand   %7, %3, %1
    vpxor   %4, %6, %7
    vpxor   %2, %5, %7
%endmacro

%macro SERPENT_SBOX4 12
    vpxor   %9, %8, %5
    vpandn  %10, %9, %6
    vpand   %5, %5, %8
    vpxor   %7, %5, %7
    vpxor   %10, %7, %10
    vpxor   %1, %10, %8
    vpor    %7, %1, %7
    vpor    %8, %1, %6
    vpxor   %4, %9, %8
    vpxor   %7, %6, %7
    vpxor   %3, %9, %7
    vpor    %7, %4, %7
    vpxor   %2, %7, %10
%endmacro

%macro SERPENT_SBOX5 12
    vpxor   %9, %6, %5
    vpandn  %10, %9, %8
    vpor    %6, %6, %5
    vpxor   %7, %6, %7
    vpxor   %10, %10, %7
    vpxor   %1, %10, %5
    vpor    %5, %8, %1
    vpxor   %2, %9, %5
    vpandn  %7, %1, %7
    vpxor   %8, %7, %8
    vpandn  %7, %2, %8
    vpxor   %4, %7, %10
    vpxor   %3, %8, %9
%endmacro

%macro SERPENT_SBOX6 12
    vpand   %9, %5, %8
    vpxor   %8, %8, %5
    vpxor   %7, %9, %7
    vpxor   %2, %6, %7
    vpor    %9, %8, %2
    vpxor   %5, %9, %5
    vpxor   %6, %8, %6
    vpxor   %8, %7, %5
    vpandn  %9, %6, %8
    vpxor   %4, %9, %5
    vpor    %5, %7, %5
    vpxor   %3, %5, %6
    vpxor   %1, %8, %3
%endmacro

%macro SERPENT_SBOX7 12
    vpandn  %9, %6, %7
    vpxor   %8, %9, %8
    vpandn  %9, %8, %7
    vpandn  %10, %8, %5
    vpxor   %7, %7, %10
    vpxor   %4, %7, %6
    vpxor   %5, %8, %5
    vpxor   %5, %4, %5
    vpor    %5, %10, %5
    vpxor   %9, %9, %5
    vpand   %10, %9, %4
    vpxor   %3, %10, %8
    vpxor   %1, %3, %9
    vpxor   %2, %5, %7
%endmacro

%macro SERPENT_INVERSE0 12
    vpand   %9, %5, %6
    vpxor   %9, %7, %9
    vpxor   %6, %5, %6
    vpor    %7, %6, %8
    vpxor   %5, %7, %5
    vpandn  %7, %5, %9
    vpxor   %3, %9, %8
    vpxor   %6, %6, %3
    vpxor   %1, %7, %6
    vpxor   %9, %9, %5
    vpxor   %4, %9, %1
    vpandn  %6, %9, %6
    vpxor   %2, %5, %6
%endmacro

%macro SERPENT_INVERSE1 12
    vpxor   %9, %8, %6
    vpxor   %10, %7, %9
    vpandn  %8, %8, %9
    vpxor   %8, %5, %8
    vpxor   %4, %7, %8
    vpor    %5, %9, %5
    vpxor   %6, %5, %6
    vpxor   %5, %10, %6
    vpandn  %5, %5, %4
    vpxor   %1, %10, %5
    vpandn  %10, %10, %6
    vpxor   %3, %10, %8
    vpxor   %2, %6, %5
%endmacro

%macro SERPENT_INVERSE2 12
    vpxor   %9, %5, %8
    vpxor   %6, %6, %7
    vpandn  %8, %6, %8
    vpxor   %7, %8, %7
    vpandn  %8, %9, %7
    vpxor   %6, %8, %6
    vpxor   %3, %6, %7
    vpxor   %2, %6, %5
    vpandn  %5, %2, %7
    vpxor   %1, %9, %5
    vpand   %5, %1, %3
    vpxor   %4, %5, %7
%endmacro

%macro SERPENT_INVERSE3 12
    vpandn  %9, %7, %6
    vpxor   %9, %5, %9
    vpor    %5, %8, %9
    vpxor   %10, %6, %5
    vpxor   %1, %10, %7
    vpxor   %8, %8, %1
    vpandn  %5, %8, %5
    vpxor   %10, %5, %10
    vpxor   %3, %10, %9
    vpor    %6, %6, %9
    vpxor   %6, %5, %6
    vpor    %5, %6, %1
    vpxor   %2, %9, %5
    vpxor   %4, %2, %6
%endmacro

%macro SERPENT_INVERSE4 12
    vpandn  %9, %6, %5
    vpxor   %9, %9, %7
    vpxor   %10, %9, %8
    vpor    %7, %7, %5
    vpandn  %7, %10, %7
    vpxor   %2, %7, %6
    vpand   %8, %8, %2
    vpxor   %8, %5, %8
    vpxor   %4, %10, %8
    vpandn  %8, %8, %2
    vpxor   %1, %8, %9
    vpand   %9, %1, %4
    vpxor   %3, %9, %10
%endmacro

%macro SERPENT_INVERSE5 12
    vpandn  %9, %8, %5
    vpxor   %9, %7, %9
    vpxor   %7, %6, %9
    vpandn  %10, %5, %9
    vpandn  %10, %10, %7
    vpxor   %4, %10, %8
    vpand   %6, %6, %4
    vpxor   %5, %6, %5
    vpxor   %1, %5, %7
    vpandn  %5, %5, %4
    vpxor   %2, %9, %5
    vpor    %5, %1, %2
    vpxor   %3, %7, %5
%endmacro

%macro SERPENT_INVERSE6 12
    vpandn  %9, %5, %7
    vpxor   %7, %7, %5
    vpor    %10, %8, %7
    vpxor   %5, %10, %5
    vpxor   %9, %9, %6
    vpxor   %8, %8, %9
    vpxor   %10, %5, %8
    vpand   %10, %6, %10
    vpxor   %4, %8, %10
    vpxor   %1, %5, %10
    vpxor   %2, %7, %8
    vpandn  %5, %5, %2
    vpxor   %3, %5, %9
%endmacro

%macro SERPENT_INVERSE7 12
    vpor    %9, %7, %5
    vpxor   %9, %6, %9
    vpor    %6, %7, %9
    vpxor   %7, %8, %7
    vpandn  %6, %7, %6
    vpxor   %5, %6, %5
    vpandn  %6, %7, %5
    vpxor   %8, %6, %8
    vpand   %6, %9, %8
    vpxor   %4, %6, %7
    vpxor   %2, %9, %5
    vpand   %5, %4, %2
    vpxor   %3, %5, %8
    vpxor   %1, %5, %9
%endmacro
