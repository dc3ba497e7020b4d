; Serpent's rounds on general registers, for any number of blocks at once.
;
; A block is named by a prefix: with x, its words are x0 to x3. The including file defines those,
; the temporaries t0 and on, and `schedule`, and includes a set of two-operand circuits. Names move
; between registers at assembly time, so that no instruction is spent putting a result back.

%include "scalar.inc"

%define words(block) block %+ 0, block %+ 1, block %+ 2, block %+ 3

; Gives block %1 the registers %2 to %5, and the temporaries the rest.
%macro RENAME 5-*
    %xdefine %{1}0 %2
    %xdefine %{1}1 %3
    %xdefine %{1}2 %4
    %xdefine %{1}3 %5
    %assign %%t 0
    %rep %0 - 5
        %xdefine t%[%%t] %6
        %assign %%t %%t + 1
        %rotate 1
    %endrep
%endmacro

; The linear transform of block %1, with the subkey at %2. Words 0 and 2 take theirs while they wait
; for words 1 and 3, which in turn are ready two cycles before them.
%macro TRANSFORM 2
    rol     %{1}2, 3
    rol     %{1}0, 13
    mov     t0, %{1}0
    shl     t0, 3
    xor     %{1}1, %{1}2
    xor     %{1}3, %{1}2
    xor     %{1}1, %{1}0
    xor     %{1}3, t0
    rol     %{1}1, 1
    rol     %{1}3, 7
    xor     %{1}0, [%2]
    xor     %{1}2, [%2 + 8]
    mov     t0, %{1}1
    shl     t0, 7
    xor     %{1}0, %{1}1
    xor     %{1}2, %{1}3
    xor     %{1}0, %{1}3
    xor     %{1}2, t0
    rol     %{1}0, 5
    rol     %{1}2, 22
    xor     %{1}1, [%2 + 4]
    xor     %{1}3, [%2 + 12]
%endmacro

%macro UNTRANSFORM 2
    ror     %{1}0, 5
    ror     %{1}2, 22
    xor     %{1}1, [%2 + 4]
    xor     %{1}3, [%2 + 12]
    xor     %{1}0, [%2]
    xor     %{1}2, [%2 + 8]
    mov     t0, %{1}1
    shl     t0, 7
    xor     %{1}0, %{1}1
    xor     %{1}2, %{1}3
    xor     %{1}0, %{1}3
    xor     %{1}2, t0
    ror     %{1}1, 1
    ror     %{1}3, 7
    mov     t0, %{1}0
    shl     t0, 3
    xor     %{1}1, %{1}0
    xor     %{1}3, %{1}2
    xor     %{1}1, %{1}2
    xor     %{1}3, t0
    ror     %{1}0, 13
    ror     %{1}2, 3
%endmacro

%define subkey(index) schedule + (index) * SERPENT_SUBKEY

; Encrypts the blocks %1..., a round of each in turn.
%macro ENCRYPT 1-*
    %rep %0
        EACH_WORD xor, subkey(0), words(%1)
        %rotate 1
    %endrep
    %assign %%round 0
    %rep SERPENT_ROUNDS
        %assign %%box %%round % 8
        %rep %0
            SERPENT_SBOX%[%%box] %1
            %if %%round < SERPENT_ROUNDS - 1
                TRANSFORM %1, subkey(%%round + 1)
            %else
                EACH_WORD xor, subkey(SERPENT_ROUNDS), words(%1)
            %endif
            %rotate 1
        %endrep
        %assign %%round %%round + 1
    %endrep
%endmacro

%macro DECRYPT 1-*
    %rep %0
        EACH_WORD xor, subkey(SERPENT_ROUNDS), words(%1)
        %rotate 1
    %endrep
    %assign %%round SERPENT_ROUNDS
    %rep SERPENT_ROUNDS
        %assign %%round %%round - 1
        %assign %%box %%round % 8
        %rep %0
            SERPENT_INVERSE%[%%box] %1
            %if %%round > 0
                UNTRANSFORM %1, subkey(%%round)
            %else
                EACH_WORD xor, subkey(0), words(%1)
            %endif
            %rotate 1
        %endrep
    %endrep
%endmacro
