; How pshufb looks a byte up in the S-boxes' rows, which twofish/schedules.inc lays out.
;
; pshufb reads one 16-byte row, and gives 0 for a negative index. Take a byte's low six bits, and
; subtract 16 before each row of a quarter of the S-box: the rows up to the byte's own all answer,
; and the later ones give 0. Each row has been XORed with the one before, so the answers sum to the
; wanted entry. The four quarters share the indices, and the top two bits then choose among them.
; Making the indices by saturating subtraction is slower.
;
; Needs:   VECTOR
; Defines: low_six_bits, sixteens

%ifndef TWOFISH_SBOX_ROWS_INC
%define TWOFISH_SBOX_ROWS_INC

%include "include/abi.inc"
%include "include/vector.inc"

CONSTANTS
align VECTOR, db 0
low_six_bits:   times VECTOR db 0x3f
sixteens:       times VECTOR db 16

%endif
