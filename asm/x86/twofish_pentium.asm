; Twofish's five keying options, scheduled for the Pentium and Pentium MMX.

%define PENTIUM 1
%define entry(name) moray_twofish_pentium_ %+ name

%include "twofish/scalar/kernel_32.inc"
