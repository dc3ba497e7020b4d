; Serpent on SSE2 under 8 keys at once, as serpent/vector/many_keys.inc describes.

%assign VECTOR  16
%assign PARTS   2
%include "serpent/vector/many_keys.inc"

CBC_IN_LANES moray_serpent_sse2_x8_cbc_many_keys
