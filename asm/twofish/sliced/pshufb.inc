; Twofish's g on planes, for one or two sets, with pshufb on every row of each S-box as
; twofish/sbox_rows.inc describes.
;
; Operations for one set, without loads, stores and copies:
;
;                   SSSE3   AVX2    AVX2, GFNI  AVX-512 BW
;   the S-boxes     176     144     144         152
;   MDS             29      29      17          26
;
; Needs:   VECTOR, BATCH, and HAS_GFNI if it may be used
; Defines: LOAD_SBOXES, SUBSTITUTE_PLANES, MULTIPLY_PLANES, CORE_FRAME

%ifndef TWOFISH_SLICED_PSHUFB_INC
%define TWOFISH_SLICED_PSHUFB_INC

%include "gen/twofish_multipliers.inc"
%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/sbox_rows.inc"
%include "twofish/schedules.inc"
%include "twofish/sliced/sets.inc"

; The S-boxes --------------------------------------------------------------------------------------

%macro LOAD_SBOXES 0                    ; they are read from the schedule
%endmacro

; Each quarter needs a register for its sum. Where there are too few, the sums take those of the
; set's other three planes, which wait in the frame.
%assign PLANES_WAIT SETS == 2 || VECTOR_REGISTERS == 8
%define waiting(set, box) [frame + (QUADS + set) * QUAD + box * VECTOR]
%assign CORE_FRAME (QUADS + PLANES_WAIT * SETS) * QUAD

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

; Both sets read a row while it is in a register, which beats taking one set at a time.
;   %1      its offset in the schedule
;   %2, %3  out, for each set
%macro READ_ROW 3
    BROADCAST_LANE %2, [schedule + %1]
    %if SETS == 2
        vpshufb %3, %2, index1
    %endif
    vpshufb     %2, %2, index0
%endmacro

%macro SHUFFLE_PLANES 1                 ; the S-box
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

%macro SUBSTITUTE_PLANES 0
    vmovdqa one_row, constant(sixteens)
    EACH_SET PUT_PLANE, 1
    EACH_SET PUT_PLANE, 2
    EACH_SET PUT_PLANE, 3
    SHUFFLE_PLANES 0
    EACH_SET PUT_PLANE, 0
    EACH_SET GET_PLANE, 1
    SHUFFLE_PLANES 1
    EACH_SET PUT_PLANE, 1
    EACH_SET GET_PLANE, 2
    SHUFFLE_PLANES 2
    EACH_SET PUT_PLANE, 2
    EACH_SET GET_PLANE, 3
    SHUFFLE_PLANES 3
    EACH_SET GET_PLANE, 0
    EACH_SET GET_PLANE, 1
    EACH_SET GET_PLANE, 2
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
%else
    CONSTANTS
    align VECTOR, db 0
    reduction: times VECTOR db MDS_REDUCTION
%endif

; Leaves x * %2 + MDS_REDUCTION as the sum of %1 and t3. pshufb gives that constant where the top
; bit is clear, which saves an instruction. It occurs twice in each result, and cancels.
%macro DOUBLE_PLANE 2
    vmovdqa     t3, constant(reduction)
    vpshufb     t3, t3, %2
    vpaddb      %1, %2, %2
%endmacro

%macro MULTIPLY_PLANES 4
    %ifdef HAS_GFNI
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
    %else
        vpxor       t0, %1, %3
        DOUBLE_PLANE t0, t0
        XOR3        t0, t3, %2              ; x (z0 + z2) + z1
        vpxor       t1, %2, %3
        vpxor       t2, %1, %4
        DOUBLE_PLANE %2, %2
        XOR3        %1, %2, t3              ; x z1 + z0
        vpxor       %2, t1, t2              ; s
        DOUBLE_PLANE t1, t1
        vpxor       t1, t1, t3
        DOUBLE_PLANE t2, t2
        vpxor       t2, t2, t3
        vpxor       %3, %3, t2              ; x (z0 + z3) + z2
        vpxor       t2, t2, t1              ; x s
        vpxor       t1, t1, %4              ; x (z1 + z2) + z3
        DOUBLE_PLANE t2, t2
        XOR3        %2, t3, t2              ; c
        vpxor       %1, %1, %2
        vpxor       %3, %3, %2
        vpxor       %4, t0, %2
        vpxor       %2, %2, t1
    %endif
%endmacro

%endif
