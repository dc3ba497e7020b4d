; Constant-time Twofish on AVX2 for one or two blocks, in 64-bit and 32-bit code. The design is in
; twofish_ct_scan.inc.
;
; For CPUs with AVX2; tuned on Zen 3.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR 32
%include "twofish_ct_scan.inc"

NARROW_MODES moray_twofish_avx2_narrow
