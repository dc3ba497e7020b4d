; Serpent's linear transform on x86-64, for block %1 and the subkey %2.
;
; One block is limited by its longest path, and comes near that limit only if urgent instructions
; seldom meet at one ALU. Of the orders that do the same work, these were the fastest on Zen 3.

; Words 0 and 2 take their subkey while they wait for words 1 and 3, which in turn are ready two
; cycles before them.
%macro TRANSFORM 2
    rol     %{1}0, 13 * BIT
    rol     %{1}2, 3 * BIT
    xor     %{1}1, %{1}0
    xor     %{1}3, %{1}2
    mov     t0, subkey(%1, %2, 0)
    xor     %{1}1, %{1}2
    mov     t1, %{1}0
    shl     t1, 3 * BIT
    xor     %{1}3, t1
    xor     t0, %{1}0
    xor     %{1}2, subkey(%1, %2, 2)
    rol     %{1}1, 1 * BIT
    rol     %{1}3, 7 * BIT
    mov     t1, %{1}1
    shl     t1, 7 * BIT
    mov     %{1}0, subkey(%1, %2, 1)
    xor     t0, %{1}1
    xor     %{1}2, %{1}3
    xor     %{1}1, %{1}0
    mov     %{1}0, %{1}3
    xor     %{1}3, subkey(%1, %2, 3)
    xor     %{1}2, t1
    xor     %{1}0, t0
    rol     %{1}0, 5 * BIT
    rol     %{1}2, 22 * BIT
%endmacro

; Not for woven blocks.
%macro UNTRANSFORM 2
    ror     %{1}0, 5
    ror     %{1}2, 22
    xor     %{1}3, subkey(%1, %2, 3)
    xor     %{1}0, subkey(%1, %2, 0)
    xor     %{1}1, subkey(%1, %2, 1)
    xor     %{1}2, %{1}3
    mov     t0, %{1}1
    shl     t0, 7
    xor     %{1}0, %{1}3
    xor     %{1}0, %{1}1
    mov     t1, %{1}0
    shl     t1, 3
    ror     %{1}1, 1
    xor     %{1}2, t0
    ror     %{1}3, 7
    xor     %{1}1, %{1}0
    xor     %{1}2, subkey(%1, %2, 2)
    xor     %{1}1, %{1}2
    ror     %{1}0, 13
    mov     t0, %{1}2
    ror     %{1}2, 3
    xor     %{1}3, t1
    xor     %{1}3, t0
%endmacro
