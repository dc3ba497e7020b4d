; CBC decryption and CTR on AVX-512 in the shadow of CBC-MAC, as serpent/vector/shadow.inc describes.
;
; Leaks: nothing.

%assign VECTOR  64
%assign PARTS   1
%include "serpent/vector/transposed.inc"
%include "gen/serpent_bmi.inc"
%include "serpent/vector/shadow.inc"

SHADOWED_MODES moray_serpent_avx512
