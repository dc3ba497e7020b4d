; Twofish's dual stream for any x86-64, where registers hold both blocks.

%define entry(name)     moray_twofish_scalar_ %+ name
%define SAVED           rbx, rbp, r12, r13, r14, r15
%define cbc_schedule    rbx
%define mac_schedule    rbp
%define cbc_words       r8d, r9d, r10d, r11d
%define mac_words       r12d, r13d, r14d, r15d

%include "twofish/scalar/dual.inc"
