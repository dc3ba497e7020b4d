; Serpent on AVX-512, 16 blocks at a time, as serpent/vector/transposed.inc describes.

%assign VECTOR  64
%assign PARTS   1
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_avx512_x16
