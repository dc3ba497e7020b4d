; Serpent on AVX2, 8 blocks at a time, as serpent/vector/transposed.inc describes. It is for short calls, and
; needs no derived schedule.

%assign VECTOR  32
%assign PARTS   1
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_avx2_x8
