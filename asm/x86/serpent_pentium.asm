; Serpent, one block at a time, for the two in-order pipes of the Pentium and the Pentium MMX.
;
; A round is 15 clocks for the linear transform and the subkey, and about 9 for the S-box. The
; circuits are searched together with their order, for the fewest clocks in six registers. The
; rounds are unrolled: each entry point is about 3 KiB, so it fits the Pentium's 8 KiB of code cache
; beside the key schedule.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%define PENTIUM
%include "gen/serpent_pentium.inc"
%include "serpent/scalar/serial.inc"

SERIAL_MODES moray_serpent_pentium
