; Serpent, one block at a time, in 32-bit code for the Pentium Pro and every later core.
;
; These run out of order. The Pentium Pro is limited by its two ALUs and a wide core by the longest
; path, so the circuits are searched for both few instructions and a short path, in six registers.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%include "gen/serpent_ppro.inc"
%include "serpent/scalar/serial.inc"

SERIAL_MODES moray_serpent_ppro
