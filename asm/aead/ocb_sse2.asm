; OCB's offsets and checksum on SSE2, a block at a time, as aead/ocb.inc describes.
;
; Leaks: nothing.

%assign VECTOR 16

%include "aead/ocb.inc"

OCB_ENTRY_POINT moray_ocb_sse2_summing_input,  input
OCB_ENTRY_POINT moray_ocb_sse2_summing_output, output
