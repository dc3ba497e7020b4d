; Serpent on AVX-512's 256-bit registers, up to 8 blocks at a time, as serpent/vector/transposed.inc describes.
;
; This is for short calls. A round's chain sets its time, and that is shorter on half vectors,
; which more ports can take.

%assign VECTOR  32
%assign PARTS   1
%define HAS_AVX512
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_avx512_x8
