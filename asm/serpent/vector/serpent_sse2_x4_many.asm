; Serpent in CBC on SSE2, on 4 messages under 4 keys at once.
;
; serpent/vector/many_keys.inc has the design, the code and the contract.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR  16
%assign PARTS   1

%include "serpent/vector/many_keys.inc"

CBC_WITH_MANY_KEYS moray_serpent_sse2_x4_cbc_many_keys
