; OCB's offsets and checksum on AVX-512, four blocks at a time, as ocb.inc describes.

%assign VECTOR 64
%include "aead/ocb.inc"

OCB_KERNEL moray_ocb_avx512
