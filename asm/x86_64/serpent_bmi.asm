; Serpent, one block at a time, for x86-64 with BMI1: serpent_scalar.asm, on circuits with ANDN.
;
; That gate takes nearly a cycle off each round's longest path, and its third operand saves copies.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "gen/serpent_bmi.inc"
%include "serpent/scalar/serial.inc"

SERIAL_MODES moray_serpent_bmi
