; The sliced layout of serpent/vector/sliced.inc in 16 registers. A word's two parts are its even half and
; its odd, and no state goes to memory.
;
;     v0 to v7    the blocks, and then x0 to x3
;     v8 to v15   y0 to y3

%assign PARTS 2
%include "serpent/vector/sliced.inc"
%include "serpent/vector/word_steps.inc"

%assign GROUP_VECTORS   8
%assign CORE_FRAME      0

; The one group stays in its registers.
%macro PUT_GROUP 1
%endmacro
%macro GET_GROUP 1
%endmacro

; Renames the halves of word %1, whose bits have moved up by %2.
%macro FOLLOW_BITS 2
    %if (%2) % 2 == 1
        %xdefine %%was_even %{1}_0
        %xdefine %{1}_0 %{1}_1
        %xdefine %{1}_1 %%was_even
    %endif
%endmacro

%macro ROL_WORD 2
    EACH_PART ROL_HALF of(%1), part, %2
    FOLLOW_BITS %1, %2
%endmacro

%macro SHL_WORD 3
    EACH_PART SHL_HALF of(%1), of(%2), part, %3
    FOLLOW_BITS %1, %3
%endmacro

%macro XOR_SUBKEY 2
    EACH_PART SUBKEY_HALF of(y1), %2, part
    XOR_WORD    %1, %1, y1
%endmacro

%macro SWAP_BETWEEN_HALVES 0
    SWAP_BITS   x0_0, x0_1, 1, y0_0
    SWAP_BITS   x1_0, x1_1, 1, y0_0
    SWAP_BITS   x2_0, x2_1, 1, y0_0
    SWAP_BITS   x3_0, x3_1, 1, y0_0
%endmacro

%macro BEGIN_ROUNDS 0
    SWAP_BETWEEN_HALVES
    SLICE_HALVES
    ADD_SUBKEY
%endmacro

%macro END_ROUNDS 0
    ADD_SUBKEY
    SETTLE_WORDS
    UNSLICE_HALVES
    SWAP_BETWEEN_HALVES
%endmacro
