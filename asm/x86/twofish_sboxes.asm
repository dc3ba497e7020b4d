; Recovers the byte S-boxes from i386's interleaved tables, for the vector kernel of a default key.
; It needs SSSE3.
;
; Leaks: nothing. It reads every entry in order.

%include "abi.inc"
%include "twofish_scalar.inc"

%assign VECTOR 16
%include "vector.inc"

%define derived     edx
%define schedule    eax
%define entry       ecx
%define picks       v4

; A vector holds two entries each of tables %1 and %1 + 1. %2 and %3 are the bytes of their entries
; that MDS multiplies by 01.
%macro COPY_TWO_SBOXES 3
    mov         entry, %2 | (8 + %2) << 8 | (4 + %3) << 16 | (12 + %3) << 24
    movd        picks, entry
    mov         entry, 256 - 8
%%eight_entries:
    %assign %%n 0
    %rep 4
        movdqu  v%[%%n], [schedule + table_offset(%1) + TABLE_STRIDE * entry + %%n * VECTOR]
        pshufb  v%[%%n], picks
        %assign %%n %%n + 1
    %endrep
    punpcklwd   v0, v1
    punpcklwd   v2, v3
    punpckldq   v0, v2
    movq        [derived + twofish_sboxes.sboxes + 256 * %1 + entry], v0
    movhps      [derived + twofish_sboxes.sboxes + 256 * (%1 + 1) + entry], v0
    sub         entry, 8
    jns         %%eight_entries
%endmacro

; void moray_twofish_ppro_sboxes(struct twofish_sboxes *, const struct twofish_schedule *)
FUNCTION moray_twofish_ppro_sboxes
    mov         derived, arg1
    mov         schedule, arg2
    %assign at 0
    %rep twofish.tables / VECTOR
        movdqu  v0, [schedule + at]
        movdqu  [derived + twofish_sboxes.subkeys + at], v0
        %assign at at + VECTOR
    %endrep
    COPY_TWO_SBOXES 0, 0, 3
    COPY_TWO_SBOXES 2, 2, 1
    CLEAR_VECTORS
END_FUNCTION
