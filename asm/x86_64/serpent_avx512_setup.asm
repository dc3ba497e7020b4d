; Serpent's key set-up on AVX-512. serpent/setup/vector.inc has the design, code and contract.
;
; Leaks: the key's length. No branch or address depends on its bytes.

%assign VECTOR  32
%assign PARTS   1
%define HAS_AVX512

%include "serpent/setup/vector.inc"

SERPENT_EXPAND moray_serpent_avx512_expand
