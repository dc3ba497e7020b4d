; Twofish on SSSE3, 8 blocks at a time: one set of twofish/sliced/rounds.inc, which has the design. It
; serves constant-time keys: in bulk on i386, which has registers for no more, and else for short
; calls.
;
; Leaks: nothing.

%assign VECTOR  16
%assign BATCH   8
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_ssse3_x8
