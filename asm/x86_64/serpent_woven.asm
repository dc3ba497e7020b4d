; The dual stream of serpent/scalar/woven.inc, for any x86-64.

%include "gen/serpent_shallow.inc"
%include "serpent/scalar/woven.inc"

ENCRYPT_AND_MAC moray_serpent_woven_encrypt_and_mac
