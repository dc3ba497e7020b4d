; Derives the pshufb kernels' schedule on i386, where full keying's tables are interleaved. It needs
; SSSE3. twofish/schedules.inc describes both layouts.
;
; Leaks: nothing. It reads every entry in order.

%assign VECTOR 16

%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/schedules.inc"

%define derived     edx
%define schedule    eax
%define entry       ecx
%define picks       v7

; A vector holds two entries each of two tables. This shuffle gathers the bytes that MDS multiplies
; by 01 in its first word, and those that it multiplies by 5B in its second. Their sum is x^-2.
;   %1, %2  those two bytes of the first table's entries
;   %3, %4  and of the second's
%macro PICKS 4
    db  %1, 8 + %1, 4 + %3, 12 + %3, %2, 8 + %2, 4 + %4, 12 + %4
    times 8 db 0x80
%endmacro

CONSTANTS
align VECTOR, db 0
picks_0: PICKS 0, 1, 3, 2
picks_2: PICKS 2, 0, 1, 0

; Leaves in %1 eight entries each of S-boxes %2 and %2 + 1, from entry %3 of the quarter on.
%macro EIGHT_ENTRIES 3
    %assign %%n 0
    %rep 4
        movdqu  v%[%%n], [schedule + table_offset(%2) + TABLE_STRIDE * (entry + %3) + %%n * VECTOR]
        pshufb  v%[%%n], picks
        %assign %%n %%n + 1
    %endrep
    punpcklwd   v0, v1
    punpcklwd   v2, v3
    movdqa      v1, v0
    punpckldq   v0, v2
    punpckhdq   v1, v2
    vpxor       %1, v0, v1
%endmacro

; Half of each row of a quarter, for S-boxes %1 and %1 + 1. %2 is its offset in the row.
%macro HALF_ROWS 2
    pxor        v4, v4
    %assign %%row 0
    %rep 4
        EIGHT_ENTRIES v5, %1, 16 * %%row + %2
        pxor    v4, v5
        movq    [derived + row_offset(%1, %%row) + 2 * entry + %2], v4
        movhps  [derived + row_offset(%1 + 1, %%row) + 2 * entry + %2], v4
        movdqa  v4, v5
        %assign %%row %%row + 1
    %endrep
%endmacro

%macro DERIVE_TWO_SBOXES 1              ; the first
    movdqa      picks, constant(picks_%1)
    xor         entry, entry
%%quarter:
    HALF_ROWS   %1, 0
    HALF_ROWS   %1, 8
    add         cl, 64
    jnc         %%quarter
%endmacro

; void moray_twofish_ppro_rows(struct twofish_sboxes *, const struct twofish_schedule *)
FUNCTION moray_twofish_ppro_rows, esi
    LOAD_CONSTANTS
    mov         derived, arg1
    mov         schedule, arg2
    %assign at 0
    %rep twofish.tables / VECTOR
        movdqu  v0, [schedule + at]
        movdqu  [derived + twofish_sboxes.subkeys + at], v0
        %assign at at + VECTOR
    %endrep
    DERIVE_TWO_SBOXES 0
    DERIVE_TWO_SBOXES 2
    CLEAR_VECTORS
END_FUNCTION
