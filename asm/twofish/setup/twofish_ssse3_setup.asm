; Twofish's key set-up on SSSE3, in 64-bit and 32-bit code. The design is in
; twofish/setup/vector.inc.
;
; Leaks: nothing but the key's length.

%assign VECTOR 16
%include "twofish/setup/vector.inc"

EXPAND_CT   moray_twofish_ssse3_ct_expand
DERIVE_CT   moray_twofish_ssse3_ct_rows, rows
EXPAND_FULL moray_twofish_ssse3_full_expand
