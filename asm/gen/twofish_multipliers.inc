; Written by tools/gen_tables.py. Do not edit.
;
; Constants for multiplying in the fields of Twofish's MDS and RS matrices.
;
; Needs:   nothing
; Defines: the names below

%ifndef GEN_TWOFISH_MULTIPLIERS_INC
%define GEN_TWOFISH_MULTIPLIERS_INC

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

; The entries of RS, a column to a line, as matrices for gf2p8affineqb.
%macro RS_MATRICES 0
    dq  0x0102040810204080, 0x82048b9428512041, 0x800182840810a040, 0x82048b9428512041
    dq  0x82048b9428512041, 0x448957ead5aa1122, 0xc386ce5ebc793061, 0xc58ad166cd9af1e2
    dq  0xc58ad166cd9af1e2, 0xead5406ad4a8ba75, 0xa64c3fd9b36769d3, 0xab5705a04080aa55
    dq  0xab5705a04080aa55, 0xc78fd876eddb71e3, 0xbf7e423a74e86fdf, 0xa44936c99326e9d2
    dq  0xa44936c99326e9d2, 0x3061f3d7af5e8c18, 0x152b43922448850a, 0x2448b44d9b364992
    dq  0x2448b44d9b364992, 0x7efd8574e8d0dfbf, 0xa24529f1e2c52851, 0xcf9ff02f5fbeb367
    dq  0xcf9ff02f5fbeb367, 0xdcb8ac850a15f7ee, 0x19327de3c78f060c, 0x5ab5313973e6962d
    dq  0x5ab5313973e6962d, 0x57ae0b40800155ab, 0xf1e2349933663c78, 0x8103868c1830e0c0
%endmacro

%endif
