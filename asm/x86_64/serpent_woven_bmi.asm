; The dual stream of serpent/scalar/woven.inc, for x86-64 with BMI1.

%include "gen/serpent_bmi.inc"
%include "serpent/scalar/woven.inc"

ENCRYPT_AND_MAC moray_serpent_woven_bmi_encrypt_and_mac
