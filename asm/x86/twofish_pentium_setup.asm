; Twofish's key set-up, scheduled for the Pentium and Pentium MMX.

%define PENTIUM 1
%define entry(name) moray_twofish_pentium_ %+ name

%include "include/abi.inc"
%include "include/pairs.inc"
%include "twofish/scalar/common.inc"
%include "twofish/setup/scalar.inc"
