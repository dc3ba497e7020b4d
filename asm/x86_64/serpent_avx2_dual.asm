; CBC decryption and CTR on AVX2 in the shadow of CBC-MAC, as serpent/vector/shadow.inc describes.
;
; Leaks: nothing.

%assign VECTOR 32
%include "serpent/vector/sliced_rounds_64.inc"
%include "gen/serpent_bmi.inc"
%include "serpent/vector/shadow.inc"

SHADOWED_MODES moray_serpent_avx2
