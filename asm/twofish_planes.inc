; Twofish's g on byte planes, for twofish_sliced.inc. SUBSTITUTE and MDS each take the four planes,
; leave their results in the same registers, and clobber t0 to t7. LOAD_SBOXES comes before a batch.
;
; Operations for four planes:
;
;                   SSSE3   AVX2    AVX2, GFNI  AVX-512 BW  AVX-512 VBMI, GFNI
;   SUBSTITUTE      184     144     144         136         16
;   MDS             29      29      17          23          13

%include "gen/twofish_multipliers.inc"

%macro XOR3 3                           ; %1 ^= %2 ^ %3
    %if VECTOR == 64
        vpternlogd %1, %2, %3, 0x96
    %else
        vpxor   %1, %1, %2
        vpxor   %1, %1, %3
    %endif
%endmacro

%macro MATRIX 2                         ; a label, and the matrix to fill a vector with
    CONSTANTS
    align VECTOR, db 0
%1: times VECTOR / 8 dq %2
%endmacro

; The S-boxes --------------------------------------------------------------------------------------
; LOOK_UP takes an S-box's number, and a plane to send through it. The results are divided by x^2,
; for MDS.

%ifdef HAS_VBMI

; The schedule has the S-boxes as they are, and each fills four registers.

MATRIX over_x_squared, OVER_X_SQUARED

%macro LOAD_SBOXES 0
    %assign %%n 0
    %rep 16
        %assign %%register 16 + %%n
        %xdefine sbox_part%[%%n] v%[%%register]
        vmovdqu sbox_part%[%%n], [schedule + sliced.sboxes + %%n * VECTOR]
        vgf2p8affineqb sbox_part%[%%n], sbox_part%[%%n], constant(over_x_squared), 0
        %assign %%n %%n + 1
    %endrep
%endmacro

%define sbox0 sbox_part0, sbox_part1, sbox_part2, sbox_part3
%define sbox1 sbox_part4, sbox_part5, sbox_part6, sbox_part7
%define sbox2 sbox_part8, sbox_part9, sbox_part10, sbox_part11
%define sbox3 sbox_part12, sbox_part13, sbox_part14, sbox_part15

; vpermi2b reads half an S-box. Masking the two would save the copy, but put them in a chain.
%macro PERMUTE 5                        ; the plane, then the S-box
    vmovdqa     t0, %1
    vpmovb2m    k1, %1
    vpermi2b    t0, %2, %3
    vpermi2b    %1, %4, %5
    vpblendmb   %1{k1}, t0, %1
%endmacro

%macro LOOK_UP 2
    PERMUTE     %2, sbox%1
%endmacro

%else

; pshufb reads one 16-byte row, and gives 0 for a negative index. Take a byte's low six bits, and
; subtract 16 before each row of a quarter of the S-box: the rows up to the byte's own all answer,
; and the later ones give 0. The schedule has each row divided by x^2 and XORed with the one before,
; so the answers sum to the wanted entry. The four quarters share the indices, and the top two bits
; then choose among them.

CONSTANTS
align VECTOR, db 0
low_six_bits:   times VECTOR db 0x3f
one_row:        times VECTOR db 16

%define LOAD_SBOXES

%define index0      t0
%define index1      t1
%define found0      t2
%define found1      t3
%define quarter0    t4
%define quarter1    t5
%define quarter2    t6
%define quarter3    t7

%macro READ_ROW 4                       ; out, S-box, row, indices
    BROADCAST_LANE %1, [schedule + sliced.sboxes + 256 * %2 + 16 * (%3)]
    vpshufb     %1, %1, %4
%endmacro

; Readies BLEND to choose by the top bits of %1, and keeps that register.
%macro BLEND_BY 1
    %if VECTOR == 16
        pxor    found0, found0
        pcmpgtb found0, %1
    %elif VECTOR == 32
        %xdefine blend_by %1
    %else
        vpmovb2m k1, %1
    %endif
%endmacro

%macro BLEND 3                          ; out, then the values for 0 and 1. It clobbers the last.
    %if VECTOR == 16
        pxor    %3, %2
        pand    %3, found0
        vpxor   %1, %2, %3
    %elif VECTOR == 32
        vpblendvb %1, %2, %3, blend_by
    %else
        vpblendmb %1{k1}, %2, %3
    %endif
%endmacro

%macro LOOK_UP 2
    vpand       index0, %2, constant(low_six_bits)
    vpsubb      index1, index0, constant(one_row)
    %assign %%n 0
    %rep 4
        READ_ROW    quarter%[%%n], %1, 4 * %%n, index0
        READ_ROW    found1, %1, 4 * %%n + 1, index1
        vpxor       quarter%[%%n], quarter%[%%n], found1
        %assign %%n %%n + 1
    %endrep
    vpsubb      index1, index1, constant(one_row)
    vpsubb      index0, index1, constant(one_row)
    %assign %%n 0
    %rep 4
        READ_ROW    found1, %1, 4 * %%n + 2, index1
        READ_ROW    found0, %1, 4 * %%n + 3, index0
        XOR3        quarter%[%%n], found1, found0
        %assign %%n %%n + 1
    %endrep
    BLEND_BY    %2
    BLEND       quarter0, quarter0, quarter2
    BLEND       quarter1, quarter1, quarter3
    vpaddb      %2, %2, %2
    BLEND_BY    %2
    BLEND       %2, quarter0, quarter1
%endmacro

%endif

%macro SUBSTITUTE 4
    %assign %%box 0
    %rep 4
        BETWEEN_LOOK_UPS
        LOOK_UP %[%%box], %1
        %rotate 1
        %assign %%box %%box + 1
    %endrep
%endmacro

; MDS ----------------------------------------------------------------------------------------------

; The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2. The planes come divided by x^2, which
; makes these x^2, x^2 + 1 and x^2 + x + 1. For planes z0 to z3 with sum s, and with
; c = (x^2 + 1) s, the result is
;
;     c + x z1 + z0,   c + x (z1 + z2) + z3,   c + x (z0 + z3) + z2,   c + x (z0 + z2) + z1.

%ifdef HAS_GFNI

MATRIX times_x, TIMES_X
MATRIX times_x_squared_plus_1, TIMES_X_SQUARED_PLUS_1

%macro MDS 4
    vpxor           t1, %2, %3
    vpxor           t2, %1, %4
    vpxor           t3, %1, %3
    vpxor           t4, t1, t2
    vgf2p8affineqb  t4, t4, constant(times_x_squared_plus_1), 0
    vgf2p8affineqb  t0, %2, constant(times_x), 0
    vgf2p8affineqb  t1, t1, constant(times_x), 0
    vgf2p8affineqb  t2, t2, constant(times_x), 0
    vgf2p8affineqb  t3, t3, constant(times_x), 0
    XOR3            %1, t0, t4
    XOR3            t1, %4, t4
    XOR3            %3, t2, t4
    XOR3            t3, %2, t4
    vmovdqa         %2, t1
    vmovdqa         %4, t3
%endmacro

%else

CONSTANTS
align VECTOR, db 0
reduction: times VECTOR db MDS_REDUCTION

; Leaves x * %2 + MDS_REDUCTION as the sum of %1 and t3. pshufb gives that constant where the top bit
; is clear, which saves an instruction. It occurs twice in each result, and cancels.
%macro DOUBLE 2
    vmovdqa     t3, constant(reduction)
    vpshufb     t3, t3, %2
    vpaddb      %1, %2, %2
%endmacro

%macro MDS 4
    vpxor       t0, %1, %3
    DOUBLE      t0, t0
    XOR3        t0, t3, %2              ; x (z0 + z2) + z1
    vpxor       t1, %2, %3
    vpxor       t2, %1, %4
    DOUBLE      %2, %2
    XOR3        %1, %2, t3              ; x z1 + z0
    vpxor       %2, t1, t2              ; s
    DOUBLE      t1, t1
    vpxor       t1, t1, t3
    DOUBLE      t2, t2
    vpxor       t2, t2, t3
    vpxor       %3, %3, t2              ; x (z0 + z3) + z2
    vpxor       t2, t2, t1              ; x s
    vpxor       t1, t1, %4              ; x (z1 + z2) + z3
    DOUBLE      t2, t2
    XOR3        %2, t3, t2              ; c
    vpxor       %1, %1, %2
    vpxor       %3, %3, %2
    vpxor       %4, t0, %2
    vpxor       %2, %2, t1
%endmacro

%endif
