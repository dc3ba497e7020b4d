; Serpent on AVX-512, 64 blocks at a time, as serpent_lanes.inc describes.

%assign VECTOR  64
%assign PARTS   4
%include "serpent_lanes.inc"
%include "serpent_cores.inc"

WIDE_MODES moray_serpent_avx512
