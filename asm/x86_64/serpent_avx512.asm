; Serpent on AVX-512, 64 blocks at a time, as serpent/vector/transposed.inc describes.

%assign VECTOR  64
%assign PARTS   4
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_avx512
