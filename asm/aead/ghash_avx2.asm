; GHASH on VPCLMULQDQ and AVX2, two blocks at a time, as ghash.inc describes.

%assign VECTOR 32
%include "aead/ghash.inc"

GHASH_KERNEL moray_ghash_avx2
