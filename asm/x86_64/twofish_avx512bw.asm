; Twofish on AVX-512 without VBMI, 64 blocks at a time: twofish_avx2.asm at twice the width, with
; the same schedule. For Skylake-X and Cascade Lake, whose one shuffle port takes a vector of either
; width each cycle.
;
; Leaks: nothing.

%assign VECTOR  64
%assign BATCH   64
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_avx512bw
