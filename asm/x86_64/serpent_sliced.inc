; Serpent's rounds on 16 sliced blocks in ymm0 to ymm15. serpent_avx2.asm describes the layout.
; The including file defines `sliced_subkey`, a register that points to the next subkey to add.

%include "gen/serpent_three_operand.inc"
%assign VECTOR 32
%include "vector.inc"

; The derived schedule is the plain one with each bit as a byte of 00 or FF: for each word, its 16
; even bits and then its 16 odd bits.
%assign SLICED_WORD     32
%assign SLICED_SUBKEY   4 * SLICED_WORD

; A word is a pair of registers. The state is x0 to x3 before an S-box, and y0 to y3 after it.
%macro NAME_WORD 3
    %xdefine %{1}_even %2
    %xdefine %{1}_odd  %3
%endmacro

NAME_WORD x0, ymm0, ymm1
NAME_WORD x1, ymm2, ymm3
NAME_WORD x2, ymm4, ymm5
NAME_WORD x3, ymm6, ymm7
NAME_WORD y0, ymm8, ymm9
NAME_WORD y1, ymm10, ymm11
NAME_WORD y2, ymm12, ymm13
NAME_WORD y3, ymm14, ymm15

%define x_even  x0_even, x1_even, x2_even, x3_even
%define x_odd   x0_odd, x1_odd, x2_odd, x3_odd
%define y_even  y0_even, y1_even, y2_even, y3_even
%define y_odd   y0_odd, y1_odd, y2_odd, y3_odd

; Operations on words ------------------------------------------------------------------------------

%macro GATE 4                           ; %2 = %3 and %4, combined by instruction %1
    %1          %{2}_even, %{3}_even, %{4}_even
    %1          %{2}_odd, %{3}_odd, %{4}_odd
%endmacro

%define AND_WORD    GATE vpand,
%define ANDN_WORD   GATE vpandn,
%define OR_WORD     GATE vpor,
%define XOR_WORD    GATE vpxor,

%macro SUBKEY_WORD 2                    ; %1 = word %2 of the subkey
    vbroadcasti128 %{1}_even, [sliced_subkey + %2 * SLICED_WORD]
    vbroadcasti128 %{1}_odd, [sliced_subkey + %2 * SLICED_WORD + 16]
%endmacro

%macro ROTATE_BYTES 3
    vpalignr    %1, %2, %2, 16 - (%3)
%endmacro

; Moves the bits of %3 up by %4 into another word, %2, given %1 to move bytes up. An odd count turns
; even bits into odd ones.
%macro MOVE_BITS 4
    %if (%4) % 2 == 0
        %1      %{2}_even, %{3}_even, (%4) / 2
        %1      %{2}_odd, %{3}_odd, (%4) / 2
    %else
        %1      %{2}_even, %{3}_odd, (%4) / 2 + 1
        %1      %{2}_odd, %{3}_even, (%4) / 2
    %endif
%endmacro

%macro SHL_WORD 3                       ; %1 = %2 << %3
    MOVE_BITS vpslldq, %1, %2, %3
%endmacro

%macro ROL_WORD 3                       ; %1 = %2 <<< %3
    MOVE_BITS ROTATE_BYTES, %1, %2, %3
%endmacro

%macro ROR_WORD 3                       ; %1 = %2 >>> %3
    MOVE_BITS ROTATE_BYTES, %1, %2, 32 - %3
%endmacro

; A rotation by 1 leaves one register as it is. So %1 becomes a name for %2's registers, swapped.
%macro ROL_WORD_BY_1 2
    ROTATE_BYTES %{2}_odd, %{2}_odd, 1
    NAME_WORD %1, %{2}_odd, %{2}_even
%endmacro

%macro ROR_WORD_BY_1 2
    ROTATE_BYTES %{2}_even, %{2}_even, 15
    NAME_WORD %1, %{2}_odd, %{2}_even
%endmacro

; Rounds -------------------------------------------------------------------------------------------

; x = the state ^ the subkey. %1 is the one of x and y that does not hold the state.
%macro ADD_SUBKEY 1
    %assign %%n 0
    %rep 4
        SUBKEY_WORD %1%[%%n], %%n
        XOR_WORD    x%[%%n], x%[%%n], y%[%%n]
        %assign %%n %%n + 1
    %endrep
%endmacro

; x = the linear transform of y, with the subkey added before the last two rotations.
%macro TRANSFORM 0
    ROL_WORD    x2, y2, 3
    ROL_WORD    x0, y0, 13
    SHL_WORD    y0, x0, 3
    XOR_WORD    y1, y1, x2
    XOR_WORD    y3, y3, x2
    XOR_WORD    y1, y1, x0
    XOR_WORD    y3, y3, y0
    ROL_WORD_BY_1 turned, y1
    ROL_WORD    x3, y3, 7
    SUBKEY_WORD y0, 0
    SUBKEY_WORD y2, 2
    XOR_WORD    y0, y0, x0
    XOR_WORD    y2, y2, x2
    SHL_WORD    y3, turned, 7
    XOR_WORD    y0, y0, turned
    XOR_WORD    y2, y2, x3
    XOR_WORD    y0, y0, x3
    XOR_WORD    y2, y2, y3
    SUBKEY_WORD x1, 1
    SUBKEY_WORD y3, 3
    XOR_WORD    x1, x1, turned
    XOR_WORD    x3, x3, y3
    ROL_WORD    x0, y0, 5
    ROL_WORD    x2, y2, 22
%endmacro

; x = what TRANSFORM would turn into y.
%macro UNTRANSFORM 0
    SUBKEY_WORD x1, 1
    SUBKEY_WORD x3, 3
    XOR_WORD    y1, y1, x1
    XOR_WORD    y3, y3, x3
    ROR_WORD    x0, y0, 5
    ROR_WORD    x2, y2, 22
    SUBKEY_WORD y0, 0
    SUBKEY_WORD y2, 2
    XOR_WORD    y0, y0, x0
    XOR_WORD    y2, y2, x2
    SHL_WORD    x1, y1, 7
    XOR_WORD    y0, y0, y1
    XOR_WORD    y2, y2, y3
    XOR_WORD    y0, y0, y3
    XOR_WORD    y2, y2, x1
    ROR_WORD    x3, y3, 7
    ROR_WORD_BY_1 turned, y1
    SHL_WORD    y3, y0, 3
    XOR_WORD    x1, turned, y0
    XOR_WORD    x3, x3, y2
    XOR_WORD    x1, x1, y2
    XOR_WORD    x3, x3, y3
    ROR_WORD    x0, y0, 13
    ROR_WORD    x2, y2, 3
%endmacro

; Slicing ------------------------------------------------------------------------------------------

CONSTANTS
low_bits_1: times VECTOR db 0x55
low_bits_2: times VECTOR db 0x33
low_bits_4: times VECTOR db 0x0f

; In each field of 2 * %3 bits, swaps the upper half in %1 with the lower half in %2.
%macro SWAP_BITS 3
    vpsrlw      y0_even, %1, %3
    vpxor       y0_even, y0_even, %2
    vpand       y0_even, y0_even, [low_bits_%3]
    vpxor       %2, %2, y0_even
    %if %3 == 1
        vpaddw  y0_even, y0_even, y0_even
    %else
        vpsllw  y0_even, y0_even, %3
    %endif
    vpxor       %1, %1, y0_even
%endmacro

; In every byte, bit j of ymm i changes places with bit i of ymm j.
%macro TRANSPOSE_BITS 0
    SWAP_BITS   ymm0, ymm1, 1
    SWAP_BITS   ymm2, ymm3, 1
    SWAP_BITS   ymm4, ymm5, 1
    SWAP_BITS   ymm6, ymm7, 1
    SWAP_BITS   ymm0, ymm2, 2
    SWAP_BITS   ymm1, ymm3, 2
    SWAP_BITS   ymm4, ymm6, 2
    SWAP_BITS   ymm5, ymm7, 2
    SWAP_BITS   ymm0, ymm4, 4
    SWAP_BITS   ymm2, ymm6, 4
    SWAP_BITS   ymm1, ymm5, 4
    SWAP_BITS   ymm3, ymm7, 4
%endmacro

; Turns the blocks in ymm0 to ymm7 into x. Once ymm i holds bit i of every byte, interleaving the
; even registers lists the even bits in order, and likewise the odd.
%macro SLICE 0
    TRANSPOSE_BITS
    JOIN_BYTES  x_even, y_even
    JOIN_BYTES  x_odd, y_odd
%endmacro

%macro UNSLICE 0
    SPLIT_BYTES x_even, y_even
    SPLIT_BYTES x_odd, y_odd
    TRANSPOSE_BITS
%endmacro
