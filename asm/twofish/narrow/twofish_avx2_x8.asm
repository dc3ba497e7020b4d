; Twofish on AVX2 for up to eight blocks, in 64-bit and 32-bit code: a default key's short calls,
; and the one pass that a short GCM or OCB message needs. Tuned on Zen 3.
;
; Eight blocks send 16 bytes to each S-box, which fill a lane. So each of two vectors crosses lanes
; to sort its bytes by S-box, goes through a pair of them, and crosses back. That is half the
; look-ups of twofish_avx2_x16.asm. Four blocks or fewer are in both lanes already, which saves the
; first crossing. Reading some rows without crossing, while the rest cross, is slower.
;
; This file has g. narrow/two_sboxes.inc has its look-ups, and narrow/rounds.inc the rest.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR      32
%assign BATCH       8
%define SUBKEYS     twofish_sboxes.subkeys
%define KEY_FRAME   (POINTER == 8 ? 0 : VECTOR)

%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/direction.inc"
%include "twofish/narrow/columns.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/narrow/rounds.inc"
%include "twofish/narrow/two_sboxes.inc"
%include "twofish/schedules.inc"

; Where one vector waits for the other.
%if POINTER == 8
    %define waiting v8
%else
    %define waiting [frame + narrow.key]
%endif

CONSTANTS
align VECTOR, db 0
gathering: GATHERING 1, 3, 0, 2

%assign SWAP_MIDDLE 0b11_01_10_00
%assign OUTER_TWICE 0b11_00_11_00

; Multiplies the entries %2 by MDS's three factors. They come divided by x^2, which turns those into
; x^2, x^2 + 1 and x^2 + x + 1. The reductions for x^2 leave a constant, which cancels in each row
; of MDS. Clobbers v6 and v7.
;   %1      out         times 01
;   %2      in, out     times 5B
;   %3      out         times EF
%macro TIMES_FACTORS 3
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
    GATHER_COLUMNS v2, v3, constant(gathering), constant(gathering + VECTOR)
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
    TIMES_FACTORS p_01, p_5b, p_ef
    TIMES_FACTORS q_01, q_5b, q_ef
    SUM_COLUMNS
%endmacro

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is any positive number, and `output` may be `input`.
NARROW_ECB moray_twofish_avx2_x8_encrypt, ENCRYPTING
NARROW_ECB moray_twofish_avx2_x8_decrypt, DECRYPTING
