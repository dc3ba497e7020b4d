; Twofish's key set-up, scheduled for the Pentium Pro and later CPUs.

%define PENTIUM 0
%define entry(name) moray_twofish_ppro_ %+ name

%include "include/abi.inc"
%include "include/pairs.inc"
%include "twofish/scalar/common.inc"
%include "twofish/setup/scalar.inc"
