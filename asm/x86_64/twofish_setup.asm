; Twofish's key set-up, for any x86-64.

%define entry(name) moray_twofish_scalar_ %+ name

%include "include/abi.inc"
GENERAL_REGISTERS_ONLY
%include "twofish/scalar/common.inc"
%include "twofish/setup/scalar.inc"
