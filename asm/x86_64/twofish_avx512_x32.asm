; One set of twofish_avx512.asm, for 32 blocks: a 512-byte call.
;
; Leaks: nothing.

%assign VECTOR  64
%assign BATCH   32
%define HAS_VBMI
%define HAS_GFNI
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_avx512_x32
