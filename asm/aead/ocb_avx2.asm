; OCB's offsets and checksum on AVX2, two blocks at a time, as aead/ocb.inc describes.
;
; Leaks: nothing.

%assign VECTOR 32

%include "aead/ocb.inc"

OCB_ENTRY_POINT moray_ocb_avx2_summing_input,  input
OCB_ENTRY_POINT moray_ocb_avx2_summing_output, output
