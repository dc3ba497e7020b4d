; What Serpent's key schedules share. The including file first includes a set of circuits.

%include "gen/serpent_corrections.inc"
%include "include/scalar.inc"
%include "serpent/scalar/rounds.inc"

%macro CORRECT 4
    %assign %%n 0
    %rep 4
        %if %1 != 0
            xor     x%[%%n], %1
        %endif
        %assign %%n %%n + 1
        %rotate 1
    %endrep
%endmacro

; Turns block x, which is four words of the prekey, into subkey %1, and stores that at %2.
%macro FINISH_SUBKEY 2
    %assign %%box (3 - %1) & 7
    SERPENT_SBOX%[%%box] x
    %if %1 % SERPENT_ROUNDS != 0
        ror     x0, 5
        ror     x2, 22
    %endif
    CORRECT SERPENT_CORRECTION%1
    STORE_WORDS %2, words(x)
%endmacro
