; Serpent in CBC on AVX-512, on 16 messages under 16 keys at once.
;
; serpent/vector/many_keys.inc has the design, the code and the contract.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR  64
%assign PARTS   1

%include "serpent/vector/many_keys.inc"

CBC_WITH_MANY_KEYS moray_serpent_avx512_cbc_many_keys
