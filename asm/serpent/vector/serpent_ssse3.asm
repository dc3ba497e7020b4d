; Serpent on SSSE3, 8 blocks at a time, as serpent/vector/sliced.inc describes.

%assign VECTOR 16
%include "serpent/vector/sliced_kernel.inc"

SLICED_KERNEL moray_serpent_ssse3
