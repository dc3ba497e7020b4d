; Serpent on SSE2, 8 blocks at a time, as serpent/vector/transposed.inc describes.

%assign VECTOR  16
%assign PARTS   2
%include "serpent/vector/transposed.inc"
%include "serpent/vector/cores.inc"

WIDE_MODES moray_serpent_sse2_x8
