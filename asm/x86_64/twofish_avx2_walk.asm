; Constant-time Twofish on AVX2 from the plain schedule: zero keying's kernel, which takes one to
; eight blocks in the time of one. The design is in twofish/narrow/walk.inc.
;
; For CPUs with AVX2; tuned on Zen 3.
;
; Leaks: nothing but the key's length. No branch or address depends on key or data.

%assign VECTOR 32
%include "twofish/narrow/walk.inc"

NARROW_MODES moray_twofish_avx2_ct_zero
