; CBC decryption on AVX-512 in the shadow of CBC-MAC, as serpent_shadow.inc describes.

%assign VECTOR  64
%assign PARTS   1
%include "serpent_lanes.inc"
%include "x86_64/serpent_shadow.inc"

DECRYPT_AND_MAC moray_serpent_avx512_decrypt_and_mac
