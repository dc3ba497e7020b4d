; Serpent's key set-up on AVX2. serpent/setup/vector.inc has the design, code and contract.
;
; Leaks: the key's length. No branch or address depends on its bytes.

%assign VECTOR  32
%assign PARTS   1

%include "serpent/setup/vector.inc"

SERPENT_EXPAND moray_serpent_avx2_expand
