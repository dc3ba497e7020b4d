; GHASH on PCLMULQDQ and SSSE3, a block at a time, as ghash.inc describes.

%assign VECTOR 16
%include "aead/ghash.inc"

GHASH_KERNEL moray_ghash_ssse3
