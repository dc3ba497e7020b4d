; GHASH on VPCLMULQDQ and AVX2, two blocks at a time, as aead/ghash.inc describes.
;
; Leaks: nothing.

%assign VECTOR 32

%include "aead/ghash.inc"

GHASH_ENTRY_POINT moray_ghash_avx2
