; Twofish's g on byte planes, for twofish/sliced/rounds.inc. SUBSTITUTE takes every set's planes through
; the S-boxes, and MDS takes one set's through the matrix. Both work in place, and clobber t0 to t7.
; LOAD_SBOXES comes before a batch, and PLANES_FRAME is the room that they need after the state.
;
; Operations for one set, without loads, stores and copies:
;
;                   SSSE3   AVX2    AVX2, GFNI  AVX-512 BW  AVX-512 VBMI, GFNI
;   SUBSTITUTE      176     144     144         152         16
;   MDS             29      29      17          26          11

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
; Their results are divided by x^2, for MDS. With VBMI, those of S-box 1 are not.

%ifdef HAS_VBMI

; The schedule has the S-boxes as they are, and each fills four vectors.

MATRIX over_x_squared, OVER_X_SQUARED

%macro MULTIPLY 3                       ; out, in, and the factor's matrix
    vgf2p8affineqb %1, %2, [%3]{1to8}, 0
%endmacro

; Four sets leave only eight registers for them.
; vpermi2b then reads every second part from the frame.
%assign PARTS_IN_FRAME  SETS == 4
%assign PLANES_FRAME    PARTS_IN_FRAME * 8 * VECTOR

%macro LOAD_SBOXES 0
    %assign %%n 0
    %assign %%register 16 + 8 * PARTS_IN_FRAME
    %rep 16
        vmovdqu t0, [schedule + twofish_sboxes.sboxes + %%n * VECTOR]
        %if %%n / 4 != 1
            MULTIPLY t0, t0, over_x_squared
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
%macro PERMUTE 5                        ; the plane, then the S-box
    vmovdqa     t0, %1
    vpmovb2m    k1, %1
    vpermi2b    t0, %2, %3
    vpermi2b    %1, %4, %5
    vpblendmb   %1{k1}, t0, %1
%endmacro

%macro LOOK_UP 2                        ; a set, and an S-box
    BETWEEN_STEPS
    PERMUTE     plane%1_%2, sbox%2
%endmacro

; MDS needs plane 1 last.
%macro SUBSTITUTE 0
    EACH_SET LOOK_UP, 0
    EACH_SET LOOK_UP, 2
    EACH_SET LOOK_UP, 3
    EACH_SET LOOK_UP, 1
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
sixteens:       times VECTOR db 16

%define LOAD_SBOXES

; Each quarter needs a register for its sum. Where there are too few, the sums take those of the
; set's other three planes, which wait in the frame.
%assign PLANES_WAIT SETS == 2 || VECTOR_REGISTERS == 8
%define waiting(set, box) [frame + (QUADS + set) * QUAD + box * VECTOR]
%assign PLANES_FRAME PLANES_WAIT * SETS * QUAD

%define index0  t0
%define found0  t1
%define spare0  t2
%define index1  t4
%define found1  t5
%define spare1  t6
%define one_row t3

; Readies BLEND to choose by the top bits of %1, which must then stay as it is.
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

; Each of these takes a set and an S-box.
%macro PUT_PLANE 2
    %if PLANES_WAIT
        vmovdqa waiting(%1, %2), plane%1_%2
    %endif
%endmacro

%macro GET_PLANE 2
    %if PLANES_WAIT
        vmovdqa plane%1_%2, waiting(%1, %2)
    %endif
%endmacro

%macro BEGIN_LOOK_UP 2
    %assign %%lender %1 + !PLANES_WAIT
    %define sum%1_0 plane%[%%lender]_0
    %define sum%1_1 plane%[%%lender]_1
    %define sum%1_2 plane%[%%lender]_2
    %define sum%1_3 plane%[%%lender]_3
    %define sum%1_%2 spare%1
    vpand       index%1, plane%1_%2, constant(low_six_bits)
%endmacro

%macro END_LOOK_UP 2
    BLEND_BY    plane%1_%2
    BLEND       sum%1_0, sum%1_0, sum%1_2
    BLEND       sum%1_1, sum%1_1, sum%1_3
    vpaddb      plane%1_%2, plane%1_%2, plane%1_%2
    BLEND_BY    plane%1_%2
    BLEND       plane%1_%2, sum%1_0, sum%1_1
%endmacro

%macro NEXT_INDEX 1                     ; the set
    vpsubb      index%1, index%1, one_row
%endmacro

%macro ADD_ANSWER 2                     ; set, quarter
    vpxor       sum%1_%2, sum%1_%2, found%1
%endmacro

; Both sets read a row while it is in a register.
;   %1      its offset in the schedule
;   %2, %3  out, for each set
%macro READ_ROW 3
    BROADCAST_LANE %2, [schedule + %1]
    %if SETS == 2
        vpshufb %3, %2, index1
    %endif
    vpshufb     %2, %2, index0
%endmacro

%macro LOOK_UP 1                        ; the S-box
    BETWEEN_STEPS
    EACH_SET BEGIN_LOOK_UP, %1
    %assign %%row 0
    %rep 4
        %if %%row > 0
            EACH_SET NEXT_INDEX
        %endif
        %assign %%quarter 0
        %rep 4
            %assign %%offset row_offset(%1, 4 * %%quarter + %%row)
            %if %%row == 0
                READ_ROW %%offset, sum0_%[%%quarter], sum1_%[%%quarter]
            %else
                READ_ROW %%offset, found0, found1
                EACH_SET ADD_ANSWER, %[%%quarter]
            %endif
            %assign %%quarter %%quarter + 1
        %endrep
        %assign %%row %%row + 1
    %endrep
    EACH_SET END_LOOK_UP, %1
%endmacro

%macro SUBSTITUTE 0
    vmovdqa one_row, constant(sixteens)
    EACH_SET PUT_PLANE, 1
    EACH_SET PUT_PLANE, 2
    EACH_SET PUT_PLANE, 3
    LOOK_UP 0
    EACH_SET PUT_PLANE, 0
    EACH_SET GET_PLANE, 1
    LOOK_UP 1
    EACH_SET PUT_PLANE, 1
    EACH_SET GET_PLANE, 2
    LOOK_UP 2
    EACH_SET PUT_PLANE, 2
    EACH_SET GET_PLANE, 3
    LOOK_UP 3
    EACH_SET GET_PLANE, 0
    EACH_SET GET_PLANE, 1
    EACH_SET GET_PLANE, 2
%endmacro

%endif

; MDS ----------------------------------------------------------------------------------------------

; The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2. The planes come divided by x^2, which
; makes these x^2, x^2 + 1 and x^2 + x + 1. For planes z0 to z3 with sum s, and with
; c = (x^2 + 1) s, the result is
;
;     c + x z1 + z0,   c + x (z1 + z2) + z3,   c + x (z0 + z3) + z2,   c + x (z0 + z2) + z1.

%ifdef HAS_VBMI

; With three-way XORs, another form is two operations shorter. Here z1 comes undivided. With
; a = z0 + z2 + z3, the result is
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
%macro MDS 4
    MULTIPLY    t2, %3, times_x_plus_1
    MULTIPLY    t3, %4, times_x
    XOR3        %4, %1, %3              ; a
    MULTIPLY    t0, %4, times_x_squared_plus_1
    MULTIPLY    t1, %4, times_x_squared_ef
    MULTIPLY    t4, %2, times_ef
    MULTIPLY    %3, %2, times_5b
    XOR3        t4, t0, %1              ; y0
    XOR3        %3, t1, t2              ; y2
    XOR3        t1, t3, %2              ; y3
    vmovdqa     %1, t4
    XOR3        t4, t2, %4              ; y1
    vmovdqa     %2, t4
    vmovdqa     %4, t1
%endmacro

%elifdef HAS_GFNI

MATRIX times_x, TIMES_X
MATRIX times_x_squared_plus_1, TIMES_X_SQUARED_PLUS_1

%macro MDS 4
    vmovdqa         t5, constant(times_x)
    vpxor           t1, %2, %3
    vpxor           t2, %1, %4
    vpxor           t3, %1, %3
    vpxor           t4, t1, t2
    vgf2p8affineqb  t4, t4, constant(times_x_squared_plus_1), 0     ; c
    vgf2p8affineqb  t0, %2, t5, 0
    vgf2p8affineqb  t1, t1, t5, 0
    vgf2p8affineqb  t2, t2, t5, 0
    vgf2p8affineqb  t3, t3, t5, 0
    XOR3            %1, t0, t4
    XOR3            %3, t2, t4
    vpxor           t1, t1, %4
    vpxor           t3, t3, %2
    vpxor           %2, t1, t4
    vpxor           %4, t3, t4
%endmacro

%else

CONSTANTS
align VECTOR, db 0
reduction: times VECTOR db MDS_REDUCTION

; Leaves x * %2 + MDS_REDUCTION as the sum of %1 and t3. pshufb gives that constant where the top
; bit is clear, which saves an instruction. It occurs twice in each result, and cancels.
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
