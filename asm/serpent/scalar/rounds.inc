; Serpent's 32 rounds, unrolled, on registers of any kind.
;
; A block is named by a prefix: with x, its words are x0 to x3. Names move between registers at
; assembly time, so that no instruction is spent putting a result back. The including file names
; the words and the temporaries, t0 and on, includes a set of two-operand circuits, and supplies
;
;     ADD_SUBKEY  block, index
;     TRANSFORM   block, index    the linear transform, with that subkey before its last rotations
;     UNTRANSFORM block, index    its inverse, if the kernel decrypts

%include "serpent/schedule.inc"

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

; Step %2, from 0 to 31, of encrypting block %1.
%macro ENCRYPT_STEP 2
    %assign %%box %2 % 8
    %if %2 == 0
        ADD_SUBKEY %1, 0
    %endif
    SERPENT_SBOX%[%%box] %1
    %if %2 < SERPENT_ROUNDS - 1
        TRANSFORM %1, %2 + 1
    %else
        ADD_SUBKEY %1, SERPENT_ROUNDS
    %endif
%endmacro

%macro DECRYPT_STEP 2
    %assign %%round SERPENT_ROUNDS - 1 - %2
    %assign %%box %%round % 8
    %if %2 == 0
        ADD_SUBKEY %1, SERPENT_ROUNDS
    %endif
    SERPENT_INVERSE%[%%box] %1
    %if %%round > 0
        UNTRANSFORM %1, %%round
    %else
        ADD_SUBKEY %1, 0
    %endif
%endmacro

; Takes blocks through the cipher, a round of each in turn.
;   %1      ENCRYPT or DECRYPT
;   %2, %3  one block or two
%macro ROUNDS 2-3
    %assign %%step 0
    %rep SERPENT_ROUNDS
        %{1}_STEP %2, %%step
        %if %0 == 3
            %{1}_STEP %3, %%step
        %endif
        %assign %%step %%step + 1
    %endrep
%endmacro

; Half %2, 0 or 1, of encrypting block %1, for a kernel with other work to put between the halves.
%macro ENCRYPT_HALF 2
    %assign %%step %2 * SERPENT_ROUNDS / 2
    %rep SERPENT_ROUNDS / 2
        ENCRYPT_STEP %1, %%step
        %assign %%step %%step + 1
    %endrep
%endmacro
