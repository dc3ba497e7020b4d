; Takes a vector of bytes through two of Twofish's S-boxes on AVX2, one in each lane, as
; twofish/sbox_rows.inc describes. S-boxes 0 and 2 are pair 0, and 1 and 3 are pair 1: the schedule
; has their rows side by side. Both lanes on one S-box are slower, with blends or without.
;
; Needs:   VECTOR, which is 32
; Defines: TWO_SBOXES, reduction, reduction_times_x

%ifndef TWOFISH_NARROW_TWO_SBOXES_INC
%define TWOFISH_NARROW_TWO_SBOXES_INC

%include "gen/twofish_multipliers.inc"
%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/sbox_rows.inc"
%include "twofish/schedules.inc"

; For multiplying the entries by x and by x^2. pshufb gives a reduction where the top bit is clear,
; not where it is set. The difference is a constant, which a kernel arranges to cancel.
CONSTANTS
align VECTOR, db 0
reduction:          times VECTOR db MDS_REDUCTION
reduction_times_x:  times VECTOR db MDS_REDUCTION << 1

; Replaces the bytes in v0 by their entries, divided by x^2. Clobbers v1, the index; v2 to v5, the
; sums of the four quarters; and v6 and v7.
;   %1      the schedule
;   %2      the pair
%macro TWO_SBOXES 2
    vpand       v1, v0, constant(low_six_bits)
    ASK_ROW     v2, %1 + row_offset(%2, 0)
    ASK_ROW     v3, %1 + row_offset(%2, 4)
    ASK_ROW     v4, %1 + row_offset(%2, 8)
    ASK_ROW     v5, %1 + row_offset(%2, 12)
    %assign %%row 1
    %rep 3
        vpsubb  v1, v1, constant(sixteens)
        ADD_TWO_ROWS v2, v3, %1 + row_offset(%2, %%row), %1 + row_offset(%2, 4 + %%row)
        ADD_TWO_ROWS v4, v5, %1 + row_offset(%2, 8 + %%row), %1 + row_offset(%2, 12 + %%row)
        %assign %%row %%row + 1
    %endrep
    vpaddb      v1, v0, v0
    vpblendvb   v2, v2, v4, v0
    vpblendvb   v3, v3, v5, v0
    vpblendvb   v0, v2, v3, v1
%endmacro

%macro ASK_ROW 2                        ; the answer, and the row's address
    vmovdqu     %1, [%2]
    vpshufb     %1, %1, v1
%endmacro

; Shuffles in twos lose Zen 3's two shuffle ports to the XORs less often than single ones do.
%macro ADD_TWO_ROWS 4                   ; two sums, and two addresses
    ASK_ROW     v6, %3
    ASK_ROW     v7, %4
    vpxor       %1, %1, v6
    vpxor       %2, %2, v7
%endmacro

%endif
