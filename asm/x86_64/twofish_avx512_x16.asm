; Twofish on AVX-512, up to 16 blocks at a time, as twofish/narrow/word_pairs.inc describes.
;
; Leaks: nothing.

%assign BATCH 16
%include "twofish/narrow/word_pairs.inc"

WIDE_MODES moray_twofish_avx512_x16
