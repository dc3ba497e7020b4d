; Written by tools/gen_tables.py. Do not edit.

; MDS's columns, from row 0 down.
%define MDS_COLUMN_0 01, 5b, ef, ef
%define MDS_COLUMN_1 ef, ef, 5b, 01
%define MDS_COLUMN_2 5b, ef, 01, ef
%define MDS_COLUMN_3 5b, 01, ef, 5b

; x^8 in MDS's field.
%assign MDS_REDUCTION 0x69

; Multiplications in that field, as matrices for gf2p8affineqb.
%define TIMES_X                  0x800102840890a040
%define TIMES_X_PLUS_1           0x8103068c18b0e0c0
%define TIMES_X_SQUARED_PLUS_1   0x4182054a94689020
%define TIMES_X_SQUARED_EF       0xc18307ce9cf83060
%define TIMES_5B                 0x050b162953a24182
%define TIMES_EF                 0x070f1f3972e3c183
%define OVER_X_SQUARED           0x0409122143820102

; Tables for pshufb that multiply by x^2, alone and with a multiplication by EF.
%define LOW_NIBBLE_TIMES_X_SQUARED \
    0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60
%define HIGH_NIBBLE_TIMES_X_SQUARED \
    0, 64, 128, 192, 105, 41, 233, 169, 210, 146, 82, 18, 187, 251, 59, 123
%define LOW_NIBBLE_TIMES_X_SQUARED_EF \
    0, 7, 14, 9, 28, 27, 18, 21, 56, 63, 54, 49, 36, 35, 42, 45
%define HIGH_NIBBLE_TIMES_X_SQUARED_EF \
    0, 112, 224, 144, 169, 217, 73, 57, 59, 75, 219, 171, 146, 226, 114, 2
