; Serpent in CBC on AVX2, on 16 messages under 16 keys at once.
;
; serpent/vector/many_keys.inc has the design, the code and the contract.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR  32
%assign PARTS   2

%include "serpent/vector/many_keys.inc"

CBC_WITH_MANY_KEYS moray_serpent_avx2_cbc_many_keys
