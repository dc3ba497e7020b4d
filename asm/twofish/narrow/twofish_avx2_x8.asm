; Twofish on AVX2 for up to eight blocks, in 64-bit and 32-bit code: a default key's short calls,
; and the one pass that a short GCM or OCB message needs. Tuned on Zen 3.
;
; Eight blocks send 16 bytes to each S-box, which fill a lane. So each of two vectors crosses lanes
; to sort its bytes by S-box, goes through a pair of them, and crosses back. That is half the
; look-ups of twofish_avx2_x16.asm. Four blocks or fewer are in both lanes already, which saves the
; first crossing. See twofish/narrow/rounds.inc for the rest.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR 32
%include "gen/twofish_multipliers.inc"
%include "twofish/narrow/rounds.inc"
%include "twofish/narrow/two_sboxes.inc"

%assign SUBKEYS twofish_sboxes.subkeys
%define PREPARE_KEY

; Where one vector waits for the other.
%if POINTER == 8
    %assign KEY_FRAME 0
    %define waiting v8
%else
    %assign KEY_FRAME VECTOR
    %define waiting [frame + pass.key]
%endif

CONSTANTS
align VECTOR, db 0
gathering:          GATHERING 1, 3, 0, 2
reduction:          times VECTOR db MDS_REDUCTION
reduction_times_x:  times VECTOR db MDS_REDUCTION << 1

%assign SWAP_MIDDLE 0b11_01_10_00
%assign OUTER_TWICE 0b11_00_11_00

; Multiplies the entries %2 by MDS's three factors. They come divided by x^2, which turns those into
; x^2, x^2 + 1 and x^2 + x + 1. pshufb gives a reduction where the top bit is clear, not where it is
; set. For x^2 the difference is a constant, which cancels in each row of MDS. Clobbers v6 and v7.
;   %1      out         times 01
;   %2      in, out     times 5B
;   %3      out         times EF
%macro PRODUCTS 3
    vpaddb      %3, %2, %2
    LOOK_UP     %1, reduction_times_x, %2
    vpxor       v6, v6, v6
    vpblendvb   v6, v6, constant(reduction), %2
    LOOK_UP     v7, reduction, %3
    vpxor       v6, v6, %3              ; times x
    vpaddb      %3, %3, %3
    vpxor       %1, %1, %3
    vpxor       %1, %1, v7
    vpxor       v6, v6, %2
    vpxor       %2, %2, %1
    vpxor       %3, %1, v6
%endmacro

%macro BOTH_G 0
    GATHER      v2, v3, constant(gathering), constant(gathering + VECTOR)
    cmp         blocks, 4
    jbe         %%sorted
    vpermq      v2, v2, SWAP_MIDDLE
    vpermq      v3, v3, SWAP_MIDDLE
%%sorted:
    vmovdqa     v0, v2
    vmovdqa     waiting, v3
    TWO_SBOXES  schedule, 1
    vmovdqa     v1, waiting
    vmovdqa     waiting, v0
    vmovdqa     v0, v1
    TWO_SBOXES  schedule, 0
    cmp         blocks, 4
    ja          %%eight
    vpermq      p_5b, waiting, OUTER_TWICE
    vpermq      q_5b, v0, OUTER_TWICE
    jmp         %%crossed
%%eight:
    vpermq      p_5b, waiting, SWAP_MIDDLE
    vpermq      q_5b, v0, SWAP_MIDDLE
%%crossed:
    PRODUCTS    p_01, p_5b, p_ef
    PRODUCTS    q_01, q_5b, q_ef
    SUM_COLUMNS
%endmacro

ECB moray_twofish_avx2_x8_encrypt, ENCRYPT
ECB moray_twofish_avx2_x8_decrypt, DECRYPT
