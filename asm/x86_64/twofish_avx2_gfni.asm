; Twofish on AVX2 with GFNI, 32 blocks at a time: twofish_avx2.asm with a shorter MDS, and the same
; schedule. A round is 410 operations. For Alder Lake and its kin, which lack AVX-512.
;
; Leaks: nothing.

%assign VECTOR  32
%assign BATCH   32
%define HAS_GFNI
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_avx2_gfni
