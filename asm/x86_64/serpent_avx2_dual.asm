; CBC decryption on AVX2 in the shadow of CBC-MAC, as serpent_shadow.inc describes.

%assign VECTOR 32
%include "x86_64/serpent_sliced_rounds.inc"
%include "x86_64/serpent_shadow.inc"

DECRYPT_AND_MAC moray_serpent_avx2_decrypt_and_mac
