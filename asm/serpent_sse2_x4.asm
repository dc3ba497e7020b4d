; Serpent on SSE2, 4 blocks at a time, as serpent_lanes.inc describes.

%assign VECTOR  16
%assign PARTS   1
%include "serpent_lanes.inc"
%include "serpent_cores.inc"

WIDE_MODES moray_serpent_sse2_x4
