; Serpent on AVX-512, 32 blocks at a time, as serpent/vector/transposed.inc describes.

%assign VECTOR  64
%assign PARTS   2
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_avx512_x32
