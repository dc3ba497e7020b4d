; Twofish's key set-up, for any x86-64.

%define entry(name) moray_twofish_scalar_ %+ name

%include "abi.inc"
GENERAL_REGISTERS_ONLY
%include "twofish_scalar.inc"
%include "twofish_setup.inc"
