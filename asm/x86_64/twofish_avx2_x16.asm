; Twofish on AVX2, 16 blocks at a time, for short calls: one set of twofish_sliced.inc, which has
; the design. It reads the schedule of twofish_avx2.asm.
;
; Leaks: nothing.

%assign VECTOR  32
%assign BATCH   16
%include "twofish_sliced.inc"

SLICED_KERNEL moray_twofish_avx2_x16
