; Twofish on SSSE3 for one or two blocks, in 64-bit and 32-bit code, by reading every row of every
; S-box. It ends a default key's ladder on CPUs without AVX2. Tuned on Zen 3, where the walk of
; narrow/walk.inc beats it only with a 128-bit key.
;
; The 16 input bytes of two blocks fill a vector, unsorted, and meet all four S-boxes. The look-up
; is that of twofish/sbox_rows.inc, but here a byte's index is also negative outside its own
; quarter. So one sum collects a whole S-box, and a mask then keeps the bytes that belong to it.
;
; Operations a round: 23 for the indices, 124 for the rows, 7 to collect, 21 for MDS, and 13 on
; words. They keep the units busy, so a second stream would gain little.
;
; This file has g, and narrow/rounds.inc the rest.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR      16
%assign BATCH       2
%define SUBKEYS     twofish_sboxes.subkeys
%assign KEY_FRAME   0

%include "gen/twofish_multipliers.inc"
%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/direction.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/narrow/rounds.inc"
%include "twofish/schedules.inc"

%define bytes   v0                      ; a and b of the first block, then of the second
%define base    v1
%define index   v2
%define found   v3
%define sum0    v4
%define sum1    v5
%define sum2    v6
%define sum3    v7

; b is due a rotation, so each of its bytes belongs to the next column.
%define byte_of_b(column) (((column) + 3) % 4)

; A shuffle that gives rows 0 to 3 of MDS the bytes of columns %1 to %4. It puts both a's first.
%macro ROUTE 4
    %assign %%word 0
    %rep 4
        %rep 4
            %ifidn %1, none
                db  0x80
            %elif %%word & 2
                db  8 * (%%word % 2) + 4 + byte_of_b(%1)
            %else
                db  8 * (%%word % 2) + %1
            %endif
            %rotate 1
        %endrep
        %assign %%word %%word + 1
    %endrep
%endmacro

CONSTANTS
align VECTOR, db 0
quarters:
    %assign n 0
    %rep 4
        times VECTOR db 64 * n
        %assign n n + 1
    %endrep
rows:
    %assign n 0
    %rep 4
        times VECTOR db 64 + 16 * n
        %assign n n + 1
    %endrep
columns:
    %assign n 0
    %rep 4
        times 2 dd 0xff << 8 * n, 0xff << 8 * byte_of_b(n)
        %assign n n + 1
    %endrep
low_nibbles:    times VECTOR db 0x0f
low_01:         db LOW_NIBBLE_TIMES_X_SQUARED
high_01:        db HIGH_NIBBLE_TIMES_X_SQUARED
low_ef:         db LOW_NIBBLE_TIMES_X_SQUARED_EF
high_ef:        db HIGH_NIBBLE_TIMES_X_SQUARED_EF
route_01:       ROUTE 0,    3,    2,    1
route_5b:       ROUTE 2,    0,    1,    3
route_5b_again: ROUTE 3,    none, none, none
route_ef:       ROUTE 1,    1,    0,    0
route_ef_again: ROUTE none, 2,    3,    2

;   %1      the S-box
;   %2      the row
%macro ADD_ROW 2
    %if %2 == 0
        vmovdqu sum%1, [schedule + row_offset(%1, 0)]
        vpshufb sum%1, sum%1, index
    %else
        vmovdqu found, [schedule + row_offset(%1, %2)]
        vpshufb found, found, index
        vpxor   sum%1, sum%1, found
    %endif
%endmacro

; `base` is 64 plus a byte's low six bits in its own quarter, and negative in the others. Saturation
; keeps it so.
%macro SCAN_QUARTER 1
    %if %1 == 0
        vpaddusb base, bytes, constant(quarters + VECTOR)
    %else
        vpxor    base, bytes, constant(quarters + %1 * VECTOR)
        vpaddusb base, base, constant(quarters + VECTOR)
    %endif
    %assign %%row 0
    %rep 4
        vpsubsb  index, base, constant(rows + %%row * VECTOR)
        ADD_ROW  0, 4 * %1 + %%row
        ADD_ROW  1, 4 * %1 + %%row
        ADD_ROW  2, 4 * %1 + %%row
        ADD_ROW  3, 4 * %1 + %%row
        %assign %%row %%row + 1
    %endrep
%endmacro

SUBROUTINE both_g
    vpunpckldq  bytes, a, b
    SCAN_QUARTER 0
    SCAN_QUARTER 1
    SCAN_QUARTER 2
    SCAN_QUARTER 3

    ; Each byte keeps its own entry, in sum0.
    vpand       sum0, sum0, constant(columns)
    vpand       sum1, sum1, constant(columns + VECTOR)
    vpand       sum2, sum2, constant(columns + 2 * VECTOR)
    vpand       sum3, sum3, constant(columns + 3 * VECTOR)
    vpxor       sum0, sum0, sum1
    vpxor       sum2, sum2, sum3
    vpxor       sum0, sum0, sum2

    ; MDS. The entries come divided by x^2, so times 5B = 1 + x^-2 is times 01 plus the entry.
    vpand       v2, sum0, constant(low_nibbles)
    vpsrlw      v3, sum0, 4
    vpand       v3, v3, constant(low_nibbles)
    LOOK_UP     v0, low_01, v2
    LOOK_UP     v1, low_ef, v2
    LOOK_UP     v5, high_01, v3
    LOOK_UP     v6, high_ef, v3
    vpxor       sum0, sum0, v0
    vpxor       sum0, sum0, v5          ; times 5B
    vpxor       v0, v0, v5              ; times 01
    vpxor       v1, v1, v6              ; times EF
    vpshufb     v2, sum0, constant(route_5b_again)
    vpshufb     sum0, sum0, constant(route_5b)
    vpshufb     v0, v0, constant(route_01)
    vpshufb     v3, v1, constant(route_ef_again)
    vpshufb     v1, v1, constant(route_ef)
    vpxor       v2, v2, sum0
    vpxor       v0, v0, v3
    vpxor       v2, v2, v1
    vpxor       a, v0, v2
    vpshufd     b, a, 0b11_10_11_10
END_SUBROUTINE

%macro BOTH_G 0
    call        both_g
%endmacro

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is any positive number, and `output` may be `input`.
; CBC also takes uint8_t iv[16], and leaves the last ciphertext block there.
NARROW_ECB         moray_twofish_ssse3_narrow_encrypt,     ENCRYPTING
NARROW_ECB         moray_twofish_ssse3_narrow_decrypt,     DECRYPTING
NARROW_CBC_ENCRYPT moray_twofish_ssse3_narrow_cbc_encrypt
