; GHASH on PCLMULQDQ and SSSE3, a block at a time, as aead/ghash.inc describes.
;
; Leaks: nothing.

%assign VECTOR 16

%include "aead/ghash.inc"

GHASH_ENTRY_POINT moray_ghash_ssse3
