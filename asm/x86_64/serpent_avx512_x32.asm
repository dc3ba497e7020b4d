; Serpent on AVX-512, 32 blocks at a time, as serpent_lanes.inc describes.

%assign VECTOR  64
%assign PARTS   2
%include "serpent_lanes.inc"
%include "serpent_cores.inc"

WIDE_MODES moray_serpent_avx512_x32
