; Serpent on AVX2, 16 blocks at a time, sliced so that a rotation is one byte shuffle.
;
; The usual layout, a block in each 32-bit lane, pays three instructions for a rotation, and a round
; has six. Here a bit of the state is a byte instead, whose eight bits belong to eight blocks. A
; word's 32 bits then fill two registers, its even bits and its odd, and each 128-bit lane serves
; its own eight blocks:
;
;     byte of a lane    15  14  ...   1   0
;     x0_even           30  28  ...   2   0     bit of word 0
;     x0_odd            31  29  ...   3   1
;
; Rotating a word is now a vpalignr on each register, and shifting it a vpslldq. The price is a bit
; transposition on the way in and out, and subkeys eight times as large.
;
; Operations a round, for 16 blocks: 28 for the S-box on average, 16 XORs and 15 shuffles for the
; linear transform, and 8 for the subkey: 67, where the usual layout takes 92. Slicing adds 184 a
; batch. All 16 registers are in use, and no state goes to memory.
;
; For CPUs with AVX2; tuned on Zen 3.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "abi.inc"
%include "batch.inc"
%include "schedules.inc"
%include "x86_64/serpent_sliced.inc"

%assign BATCH           16
%assign GROUP_VECTORS   8
%assign CORE_FRAME      0

; The one group stays in its registers.
%macro PUT_GROUP 1
%endmacro
%macro GET_GROUP 1
%endmacro

%include "wide_modes.inc"

%define sliced_subkey   rax
%define last_subkey     r10

; The cores ----------------------------------------------------------------------------------------

; Turns the 16 blocks in ymm0 to ymm7 into their results, in the same places.
;   %1      the name
;   %2, %3  the first and last subkey
;   %4      the circuits' prefix
;   %5      TRANSFORM or UNTRANSFORM
;   %6...   the order of the S-boxes
%macro CORE 13
SUBROUTINE %1
    %assign %%step (%3 - %2) * SLICED_SUBKEY // SERPENT_ROUNDS
    %xdefine %%circuit %4
    %xdefine %%linear_layer %5
    lea     sliced_subkey, [schedule + %2 * SLICED_SUBKEY]
    lea     last_subkey, [schedule + %3 * SLICED_SUBKEY]
    SLICE
    ADD_SUBKEY y
    jmp     .first_round
.eight_rounds:
    %%linear_layer
.first_round:
    %rep 7
        %%circuit %+ %6
        add     sliced_subkey, %%step
        %%linear_layer
        %rotate 1
    %endrep
    %%circuit %+ %6
    add     sliced_subkey, %%step
    cmp     sliced_subkey, last_subkey
    jne     .eight_rounds
    ADD_SUBKEY x
    UNSLICE
END_SUBROUTINE
%endmacro

CORE encrypt_core, 0, SERPENT_ROUNDS, SERPENT_SBOX,    TRANSFORM,   0, 1, 2, 3, 4, 5, 6, 7
CORE decrypt_core, SERPENT_ROUNDS, 0, SERPENT_INVERSE, UNTRANSFORM, 7, 6, 5, 4, 3, 2, 1, 0

WIDE_MODES moray_serpent_avx2

; The derived schedule -----------------------------------------------------------------------------

CONSTANTS
byte_of_each_bit:
    EACH_LANE db 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3
even_then_odd_bits:
    times 4 db 0x01, 0x04, 0x10, 0x40
    times 4 db 0x02, 0x08, 0x20, 0x80

; void moray_serpent_avx2_derive(void *sliced, const struct serpent_schedule *plain)
; Writes 33 * SLICED_SUBKEY bytes, at any alignment.
FUNCTION moray_serpent_avx2_derive
    %define sliced  arg1
    %define plain   arg2
    %define bits    ymm1
    vmovdqa     bits, [even_then_odd_bits]
    mov         eax, SERPENT_ROUNDS + 1
.subkey:
    %assign n 0
    %rep 4
        vpbroadcastd ymm0, [plain + 4 * n]
        vpshufb     ymm0, ymm0, [byte_of_each_bit]
        vpand       ymm0, ymm0, bits
        vpcmpeqb    ymm0, ymm0, bits
        vmovdqu     [sliced + n * SLICED_WORD], ymm0
        %assign n n + 1
    %endrep
    add         plain, SERPENT_SUBKEY
    add         sliced, SLICED_SUBKEY
    dec         eax
    jnz         .subkey
    vzeroall
END_FUNCTION
