; OCB's offsets and checksum on SSE2, a block at a time, as ocb.inc describes.

%assign VECTOR 16
%include "aead/ocb.inc"

OCB_KERNEL moray_ocb_sse2
