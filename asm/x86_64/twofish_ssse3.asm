; Twofish on SSSE3, 16 blocks at a time: two sets of twofish/sliced/rounds.inc, which has the design.
;
; It is slower than look-ups in memory, and serves constant-time keys on CPUs without AVX2.
;
; Leaks: nothing.

%assign VECTOR  16
%assign BATCH   16
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_ssse3
