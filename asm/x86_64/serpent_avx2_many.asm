; Serpent on AVX2 under 16 keys at once, as serpent/vector/many_keys.inc describes.

%assign VECTOR  32
%assign PARTS   2
%include "serpent/vector/many_keys.inc"

CBC_IN_LANES moray_serpent_avx2_cbc_many_keys
