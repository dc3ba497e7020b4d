; Twofish's dual stream for the Pentium Pro and later CPUs. Both blocks live in the frame.

%define entry(name)     moray_twofish_ppro_ %+ name
%define SAVED           ebx, ebp, esi, edi
%define cbc_schedule    ebx
%define mac_schedule    ebp
%define in_frame(at)    [at], [at + 4], [at + 8], [at + 12]
%define cbc_words       in_frame(local(words))
%define mac_words       in_frame(local(words) + BLOCK)

%include "twofish/scalar/dual.inc"
