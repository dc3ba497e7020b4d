; GHASH on VPCLMULQDQ and AVX-512, four blocks at a time, as aead/ghash.inc describes.
;
; At this width a group of 16 blocks is over before the last one's reduction is. So a long call
; makes 16 more powers, keeps all 32 in registers, and adds the hash so far as late as it can.
; Vectors go in pairs, which share the shuffles of Karatsuba's middle term and three-way XORs.
; Four multiplications a vector are slower, and spreading each reduction through the next group
; gains too little for its code.
;
;     v16 to v23      H^32 down to H
;     v24 to v27      for each pair of those, the XOR of each power's halves
;     v28 to v31      products
;
; Leaks: nothing.

%assign VECTOR 64

%include "aead/ghash.inc"
%include "include/vector.inc"

%assign LONG_GROUP  2 * POWERS * BLOCK
%assign PAIRS       LONG_GROUP / (2 * VECTOR)
%assign LONG_CALL   2 * LONG_GROUP      ; the least that repays the powers
%assign XOR_ALL     0x96

%xdefine second power                   ; a pair is `data` and this

%macro NAME_PAIR 1
    %assign %%first  16 + 2 * %1
    %assign %%second 17 + 2 * %1
    %assign %%halves 24 + %1
    %xdefine first_powers   v%[%%first]
    %xdefine second_powers  v%[%%second]
    %xdefine powers_halves  v%[%%halves]
%endmacro

%macro XOR_HALVES 3                     ; %1 = those of %2, and then those of %3. Clobbers v28.
    vpunpcklqdq %1, %2, %3
    vpunpckhqdq v28, %2, %3
    vpxor       %1, %1, v28
%endmacro

%macro LOAD_POWERS 0
    BROADCAST_LANE power, [state + POWERS_END - POWERS * BLOCK]
    %assign %%n 0
    %rep POWERS / LANES
        %assign %%upper 16 + %%n
        %assign %%lower %%upper + POWERS / LANES
        vmovdqu data, [state + POWERS_END - POWERS * BLOCK + %%n * VECTOR]
        vmovdqa v%[%%lower], data
        MULTIPLY_BY_POWER
        vmovdqa v%[%%upper], high
        %assign %%n %%n + 1
    %endrep
    %assign %%pair 0
    %rep PAIRS
        NAME_PAIR %%pair
        XOR_HALVES powers_halves, first_powers, second_powers
        %assign %%pair %%pair + 1
    %endrep
%endmacro

%macro ADD_PAIR 1
    NAME_PAIR   %1
    vmovdqu     data, [input + 2 * %1 * VECTOR]
    vmovdqu     second, [input + (2 * %1 + 1) * VECTOR]
    vpshufb     data, data, reversal
    vpshufb     second, second, reversal
    %if %1 == 0
        vpxor   data, data, hash
    %endif
    XOR_HALVES  spare, data, second
    vpclmulqdq  v28, data, first_powers, 0x00
    vpclmulqdq  v29, second, second_powers, 0x00
    vpclmulqdq  v30, data, first_powers, 0x11
    vpclmulqdq  v31, second, second_powers, 0x11
    vpclmulqdq  data, spare, powers_halves, 0x00
    vpclmulqdq  second, spare, powers_halves, 0x11
    vpternlogd  low, v28, v29, XOR_ALL
    vpternlogd  high, v30, v31, XOR_ALL
    vpternlogd  middle, data, second, XOR_ALL
%endmacro

; The hook of aead/ghash.inc.
%macro HASH_LONG_GROUPS 1
    cmp         left, LONG_CALL
    jb          %%too_short
    LOAD_POWERS
%%group:
    CLEAR_SUM
    %assign %%pair PAIRS
    %rep PAIRS
        %assign %%pair %%pair - 1
        ADD_PAIR %%pair
    %endrep
    REDUCE_SUM
    XOR_LANES   hash, high, spare
    add         input, LONG_GROUP
    sub         left, LONG_GROUP
    cmp         left, LONG_GROUP
    jae         %%group

    %assign %%n 16
    %rep 16
        vpxor   xmm%[%%n], xmm%[%%n], xmm%[%%n]
        %assign %%n %%n + 1
    %endrep
    test        left, left
    jz          %1
%%too_short:
%endmacro

GHASH_ENTRY_POINT moray_ghash_avx512
