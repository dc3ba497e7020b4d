; Serpent on AVX2, 16 blocks at a time, as serpent/vector/sliced.inc describes. Tuned on Zen 3.

%assign VECTOR 32
%include "serpent/vector/sliced_kernel.inc"

SLICED_KERNEL moray_serpent_avx2
