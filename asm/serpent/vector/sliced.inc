; Serpent sliced so that a rotation is one byte shuffle, on SSSE3 or AVX2.
;
; Transposed, with a block in each 32-bit element, a rotation is three instructions, and a round has
; six. Here a bit of the state is a byte instead, whose eight bits belong to eight blocks. A word's
; 32 bits then fill two vectors, its even half and its odd, and each lane serves its own eight
; blocks:
;
;     byte of a lane    15  14  ...   1   0
;     even half         30  28  ...   2   0     bit of the word
;     odd half          31  29  ...   3   1
;
; Rotating a word is now a palignr on each half, and shifting it a pslldq. An odd count also turns
; each half into the other. The price is a bit transposition on the way in and out, and subkeys
; eight times as large.
;
; Operations a round, for eight vectors of blocks: 28 for the S-box on average, 16 XORs and 15
; shuffles for the linear transform, and 8 for the subkey: 67, where transposed words take 92.
; Slicing adds 184 a batch. It wins even on i386, where half of the state waits in memory, and in
; llvm-mca's models of cores with one shuffle port.
;
; This file has what both widths share. The rounds are in sliced_rounds_32.inc and _64.inc.
;
; Needs:   VECTOR, PARTS (2 on x86-64, where both halves are in registers, and 1 on i386)
; Defines: BATCH, SUBKEY_SIZE, SLICED_WORD, EVEN, ODD, SUBKEY_HALF, ROL_HALF, SHL_HALF, SWAP_BITS,
;          SLICE_HALVES, UNSLICE_HALVES

%ifndef SERPENT_VECTOR_SLICED_INC
%define SERPENT_VECTOR_SLICED_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "serpent/vector/words.inc"

%assign BATCH   8 * LANES
%assign EVEN    0
%assign ODD     1

; The derived schedule is the plain one with each bit as a byte of 00 or FF: for each word, its 16
; even bits and then its 16 odd bits.
%assign SLICED_WORD 32
%assign SUBKEY_SIZE 4 * SLICED_WORD

; Operations on halves -----------------------------------------------------------------------------

%macro SUBKEY_HALF 3                    ; %1 = half %3 of word %2 of the subkey
    BROADCAST_LANE %1, [next_subkey + %2 * SLICED_WORD + %3 * 16]
%endmacro

; Rotates %1, which is half %2 of its word, up by %3 bits.
%macro ROL_HALF 3
    %assign %%bytes (%2 + %3) / 2 % 16
    %if %%bytes > 0
        vpalignr %1, %1, %1, 16 - %%bytes
    %endif
%endmacro

; %1 = %2, which is half %3 of its word, shifted up by %4 bits.
%macro SHL_HALF 4
    vpslldq     %1, %2, (%3 + %4) / 2
%endmacro

; Slicing ------------------------------------------------------------------------------------------
; In every byte, bit j of vector i changes places with bit i of vector j, in three steps. The step
; of one bit parts the even bits from the odd, and each half then goes on by itself.

CONSTANTS
align VECTOR, db 0
low_bits_1: times VECTOR db 0x55
low_bits_2: times VECTOR db 0x33
low_bits_4: times VECTOR db 0x0f

; In each field of 2 * %3 bits, swaps the upper half in %1 with the lower half in %2. Clobbers %4.
%macro SWAP_BITS 4
    vpsrlw      %4, %1, %3
    vpxor       %4, %4, %2
    vpand       %4, %4, constant(low_bits_%3)
    vpxor       %2, %2, %4
    %if %3 == 1
        vpaddw  %4, %4, %4
    %else
        vpsllw  %4, %4, %3
    %endif
    vpxor       %1, %1, %4
%endmacro

%macro SWAP_WITHIN_HALVES 0
    FOR_PARTS SWAP_BITS of(x0), of(x1), 2, y0_0
    FOR_PARTS SWAP_BITS of(x2), of(x3), 2, y0_0
    FOR_PARTS SWAP_BITS of(x0), of(x2), 4, y0_0
    FOR_PARTS SWAP_BITS of(x1), of(x3), 4, y0_0
%endmacro

; Once a vector holds one bit of every byte, interleaving a half's four lists its bits in order.
%macro SLICE_HALVES 0
    SWAP_WITHIN_HALVES
    FOR_PARTS JOIN_BYTES of(x0), of(x1), of(x2), of(x3), of(y0), of(y1), of(y2), of(y3)
%endmacro

%macro UNSLICE_HALVES 0
    FOR_PARTS SPLIT_BYTES of(x0), of(x1), of(x2), of(x3), of(y0), of(y1), of(y2), of(y3)
    SWAP_WITHIN_HALVES
%endmacro

%endif
