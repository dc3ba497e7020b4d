; CBC decryption and CTR on SSSE3 in the shadow of CBC-MAC, as serpent/vector/shadow.inc describes.
;
; Leaks: nothing.

%assign VECTOR 16
%include "serpent/vector/sliced_rounds_64.inc"
%include "gen/serpent_shallow.inc"
%include "serpent/vector/shadow.inc"

SHADOWED_MODES moray_serpent_ssse3
