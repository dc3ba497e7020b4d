; CBC encryption and CBC-MAC in one pass, for x86-64 with BMI1. The two streams are woven bit by
; bit into general registers: serpent/scalar/woven.inc has the design, the code and the contract.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "gen/serpent_scalar_bmi.inc"
%include "serpent/scalar/woven.inc"

WOVEN_ENCRYPT_AND_MAC moray_serpent_woven_bmi_encrypt_and_mac
