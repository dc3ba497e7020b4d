; Serpent's key schedule on AVX-512, as serpent/setup/vector.inc describes.

%define HAS_AVX512
%include "serpent/setup/vector.inc"

EXPAND moray_serpent_avx512_expand
