; OCB's offsets and checksum on AVX2, two blocks at a time, as ocb.inc describes.

%assign VECTOR 32
%include "aead/ocb.inc"

OCB_KERNEL moray_ocb_avx2
