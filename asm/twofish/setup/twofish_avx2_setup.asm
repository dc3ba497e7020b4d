; Twofish's key set-up on AVX2, in 64-bit and 32-bit code. The design is in
; twofish/setup/vector.inc.
;
; Leaks: nothing but the key's length.

%assign VECTOR 32
%include "twofish/setup/vector.inc"

EXPAND_CT   moray_twofish_avx2_ct_expand
DERIVE_CT   moray_twofish_avx2_ct_rows, rows
EXPAND_FULL moray_twofish_avx2_full_expand
EXPAND_FULL moray_twofish_avx2_expand_with_rows, rows

%if POINTER == 8
    DERIVE_CT moray_twofish_avx2_ct_sboxes, bytes
%endif
