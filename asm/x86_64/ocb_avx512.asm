; OCB's offsets and checksum on AVX-512, four blocks at a time, as aead/ocb.inc describes.
;
; Leaks: nothing.

%assign VECTOR 64

%include "aead/ocb.inc"

OCB_ENTRY_POINT moray_ocb_avx512_summing_input,  input
OCB_ENTRY_POINT moray_ocb_avx512_summing_output, output
