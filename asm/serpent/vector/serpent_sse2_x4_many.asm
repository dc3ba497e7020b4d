; Serpent on SSE2 under 4 keys at once, as serpent/vector/many_keys.inc describes.

%assign VECTOR  16
%assign PARTS   1
%include "serpent/vector/many_keys.inc"

CBC_IN_LANES moray_serpent_sse2_x4_cbc_many_keys
