; The two ends of a g that sorts its bytes by S-box: the sorting, and the sums that finish MDS.
;
; Here a column is the eight bytes of a lane that meet the same S-box, four from a and four from b.
; Each of two vectors, p and q, has two columns.
;
; Needs:   VECTOR
; Defines: GATHERING, GATHER_COLUMNS, SUM_COLUMNS, and its inputs p_01 to q_ef

%ifndef TWOFISH_NARROW_COLUMNS_INC
%define TWOFISH_NARROW_COLUMNS_INC

%include "include/vector.inc"
%include "twofish/narrow/frame.inc"

; The two shuffles that put columns %1 and %2 in p, and %3 and %4 in q. The second also
; does b's rotation.
%macro GATHERING 4
    %assign %%turn 0
    %rep 2
        %rep 4 * LANES
            %assign %%byte (%1 + %%turn) % 4
            db  %%byte, %%byte + 4, %%byte + 8, %%byte + 12
            %rotate 1
        %endrep
        %assign %%turn 3
    %endrep
%endmacro

;   %1, %2  out     p and q, from a and b, which it clobbers
;   %3, %4  in      a GATHERING
%macro GATHER_COLUMNS 4
    vpshufb     a, a, %3
    vpshufb     b, b, %4
    vpunpckldq  %1, a, b
    vpunpckhdq  %2, a, b
%endmacro

%define p_01 v0
%define p_5b v1
%define p_ef v2
%define q_01 v3
%define q_5b v4
%define q_ef v5

; Finishes MDS, from the S-boxes' outputs times each of its three entries. p has columns 1 and 3,
; and q has 0 and 2. The low and the high half of a lane each give two terms of every row, and five
; sums cover both. Leaves the two g functions' words in a and b.
%macro SUM_COLUMNS 0
    vpxor       v3, q_01, p_ef          ; low: row 0, high: row 2
    vpxor       v2, p_ef, q_5b          ;      row 1
    vpxor       v4, q_5b, p_5b          ;                   row 0
    vpxor       v1, p_5b, q_ef          ;      row 2        row 3
    vpxor       v0, p_01, q_ef          ;      row 3        row 1
    vpunpcklbw  v5, v3, v2
    vpunpckhbw  v4, v4, v0
    vpunpckhbw  v3, v3, v1
    vpunpcklbw  v1, v1, v0
    vpxor       v0, v4, v5              ; rows 0 and 1
    vpxor       v3, v3, v1              ; rows 2 and 3
    vpunpckhwd  b, v0, v3
    vpunpcklwd  a, v0, v3
%endmacro

%endif
