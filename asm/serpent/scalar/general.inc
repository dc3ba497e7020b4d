; Serpent's rounds on general registers. The subkeys of block x are at x_schedule, and so on.
;
; An including file first defines WOVEN if each register holds two streams' words, bit by bit, and
; the subkeys do too.

%include "include/scalar.inc"
%include "serpent/scalar/rounds.inc"

%ifdef WOVEN
    %assign BIT 2                       ; the register's bits for one bit of a word
%else
    %assign BIT 1
%endif

%define subkey(block, index, n) [block %+ _schedule + ((index) * SERPENT_SUBKEY + 4 * n) * BIT]

%macro ADD_SUBKEY 2
    xor     %{1}0, subkey(%1, %2, 0)
    xor     %{1}1, subkey(%1, %2, 1)
    xor     %{1}2, subkey(%1, %2, 2)
    xor     %{1}3, subkey(%1, %2, 3)
%endmacro

; As RENAME, but moves the words into those registers, so that a loop can carry the block.
%macro SETTLE 5-*
    %xdefine %%names %{1:-1}
    %xdefine %%block %1
    %assign %%n 0
    %rep 4
        %rotate 1
        %xdefine %%word %[%%block]%[%%n]
        %xdefine %%move mov
        %assign %%later %%n
        %rep 3 - %%n
            %assign %%later %%later + 1
            %ifidn %[%%block]%[%%later], %1
                %xdefine %%move xchg
                %xdefine %[%%block]%[%%later] %%word
            %endif
        %endrep
        %ifnidn %%word, %1
            %%move  %1, %%word
        %endif
        %assign %%n %%n + 1
    %endrep
    RENAME  %%names
%endmacro

%if POINTER == 8
    %include "serpent/scalar/transforms_64.inc"
%else
    %include "serpent/scalar/transforms_32.inc"
%endif
