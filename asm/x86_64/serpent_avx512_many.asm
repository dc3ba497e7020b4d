; Serpent on AVX-512 under 16 keys at once, as serpent/vector/many_keys.inc describes.

%assign VECTOR  64
%assign PARTS   1
%include "serpent/vector/many_keys.inc"

CBC_IN_LANES moray_serpent_avx512_cbc_many_keys
