; Twofish's five keying options, scheduled for the Pentium Pro and later CPUs.

%define PENTIUM 0
%define entry(name) moray_twofish_ppro_ %+ name

%include "twofish/scalar/kernel_32.inc"
