; twofish/sliced/dual.inc for the schedule of twofish_avx512.asm.
;
; Leaks: the MAC's table addresses.

%assign VECTOR 64
%define HAS_VBMI
%define HAS_GFNI
%include "twofish/sliced/dual.inc"

SHADOWED_MODES moray_twofish_avx512
