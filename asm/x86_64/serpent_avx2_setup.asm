; Serpent's key schedule on AVX2, as serpent/setup/vector.inc describes.

%include "serpent/setup/vector.inc"

EXPAND moray_serpent_avx2_expand
