; Twofish's g on planes, with AVX-512's VBMI and GFNI. The schedule has the S-boxes as they are, and
; two vpermi2b and a blend look up 64 bytes.
;
; Operations for one set, without loads, stores and copies: 16 for the S-boxes and 11 for MDS.
;
; Needs:   VECTOR, which is 64; BATCH
; Defines: LOAD_SBOXES, SUBSTITUTE_PLANES, MULTIPLY_PLANES, CORE_FRAME, PERMUTE_PLANE

%ifndef TWOFISH_SLICED_VBMI_INC
%define TWOFISH_SLICED_VBMI_INC

%include "gen/twofish_multipliers.inc"
%include "include/vector.inc"
%include "twofish/schedules.inc"
%include "twofish/sliced/sets.inc"

; The S-boxes --------------------------------------------------------------------------------------
; Their results are divided by x^2, for MDS, except those of S-box 1.

MATRIX over_x_squared, OVER_X_SQUARED

%macro GF_TIMES 3                       ; out, in, and the factor's matrix
    vgf2p8affineqb %1, %2, [%3]{1to8}, 0
%endmacro

; An S-box fills four vectors, its parts. Four sets leave only eight registers for them, so vpermi2b
; then reads every second part from the frame.
%assign PARTS_IN_FRAME  SETS == 4
%assign CORE_FRAME      QUADS * QUAD + PARTS_IN_FRAME * 8 * VECTOR

%macro LOAD_SBOXES 0
    %assign %%n 0
    %assign %%register 16 + 8 * PARTS_IN_FRAME
    %rep 16
        vmovdqu t0, [schedule + twofish_sboxes.sboxes + %%n * VECTOR]
        %if %%n / 4 != 1
            GF_TIMES t0, t0, over_x_squared
        %endif
        %if PARTS_IN_FRAME && %%n % 2
            %xdefine sbox_part%[%%n] [frame + QUADS * QUAD + %[%%n] / 2 * VECTOR]
        %else
            %xdefine sbox_part%[%%n] v%[%%register]
            %assign %%register %%register + 1
        %endif
        vmovdqa sbox_part%[%%n], t0
        %assign %%n %%n + 1
    %endrep
%endmacro

%define sbox0 sbox_part0, sbox_part1, sbox_part2, sbox_part3
%define sbox1 sbox_part4, sbox_part5, sbox_part6, sbox_part7
%define sbox2 sbox_part8, sbox_part9, sbox_part10, sbox_part11
%define sbox3 sbox_part12, sbox_part13, sbox_part14, sbox_part15

; vpermi2b reads half an S-box. Masking the two would save the copy, but put them in a chain.
; Four vpermb in their place are slower too, in the models of both AMD's and Intel's cores.
%macro PERMUTE_BY_HALVES 5              ; the plane, then the S-box
    vmovdqa     t0, %1
    vpmovb2m    k1, %1
    vpermi2b    t0, %2, %3
    vpermi2b    %1, %4, %5
    vpblendmb   %1{k1}, t0, %1
%endmacro

%macro PERMUTE_PLANE 2                  ; a set, and an S-box
    BETWEEN_STEPS
    PERMUTE_BY_HALVES plane%1_%2, sbox%2
%endmacro

; MDS needs plane 1 last.
%macro SUBSTITUTE_PLANES 0
    EACH_SET PERMUTE_PLANE, 0
    EACH_SET PERMUTE_PLANE, 2
    EACH_SET PERMUTE_PLANE, 3
    EACH_SET PERMUTE_PLANE, 1
%endmacro

; MDS ----------------------------------------------------------------------------------------------

; With three-way XORs, this form is two operations shorter than that of sliced/pshufb.inc. The
; planes are z0 to z3. With a = z0 + z2 + z3, the result is
;
;     y0 = (x^2 + 1) a + EF z1 + z0               y1 = y0 + a + (x + 1) z2
;     y2 = (x^2 + x + 1) a + 5B z1 + (x + 1) z2   y3 = (x^2 + x + 1) a + z1 + x z3

MATRIX times_x, TIMES_X
MATRIX times_x_plus_1, TIMES_X_PLUS_1
MATRIX times_x_squared_plus_1, TIMES_X_SQUARED_PLUS_1
MATRIX times_x_squared_ef, TIMES_X_SQUARED_EF
MATRIX times_5b, TIMES_5B
MATRIX times_ef, TIMES_EF

; Zen 4 takes twice as long over a vpternlogd that does not overwrite its latest operand, and a copy
; takes no time.
%macro MULTIPLY_PLANES 4
    GF_TIMES    t2, %3, times_x_plus_1
    GF_TIMES    t3, %4, times_x
    XOR3        %4, %1, %3              ; a
    GF_TIMES    t0, %4, times_x_squared_plus_1
    GF_TIMES    t1, %4, times_x_squared_ef
    GF_TIMES    t4, %2, times_ef
    GF_TIMES    %3, %2, times_5b
    XOR3        t4, t0, %1              ; y0
    XOR3        %3, t1, t2              ; y2
    XOR3        t1, t3, %2              ; y3
    vmovdqa     %1, t4
    XOR3        t4, t2, %4              ; y1
    vmovdqa     %2, t4
    vmovdqa     %4, t1
%endmacro

%endif
