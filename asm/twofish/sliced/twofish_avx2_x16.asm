; Twofish on AVX2, 16 blocks at a time: one set of twofish/sliced/rounds.inc, which has the design. It
; serves short calls on x86-64, and constant-time keys on i386, which has registers for no more.
;
; Leaks: nothing.

%assign VECTOR  32
%assign BATCH   16
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_avx2_x16
