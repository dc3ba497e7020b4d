; twofish/sliced/dual.inc for the schedule of twofish_avx2.asm.
;
; Leaks: the MAC's table addresses.

%assign VECTOR 32
%include "twofish/sliced/dual.inc"

SHADOWED_MODES moray_twofish_avx2
