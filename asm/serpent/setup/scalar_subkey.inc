; The last step of Serpent's key set-up on general registers, from the prekey to a subkey.
;
; Needs:   circuits, as hooks of serpent/scalar/rounds.inc
; Defines: FINISH_SUBKEY

%ifndef SERPENT_SETUP_SCALAR_SUBKEY_INC
%define SERPENT_SETUP_SCALAR_SUBKEY_INC

%include "gen/serpent_corrections.inc"
%include "include/scalar.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"

; XORs each of four constants into its word.
%macro CORRECT_WORDS 4
    %assign %%n 0
    %rep 4
        %if %1 != 0
            xor     w%[%%n], %1
        %endif
        %assign %%n %%n + 1
        %rotate 1
    %endrep
%endmacro

; Turns w0 to w3, which are four words of the prekey, into subkey %1, and stores that at %2.
%macro FINISH_SUBKEY 2
    SCALAR_SBOX (3 - %1) & 7
    %if %1 % SERPENT_ROUNDS != 0
        ror     w0, 5
        ror     w2, 22
    %endif
    CORRECT_WORDS SERPENT_CORRECTION%1
    STORE_WORDS %2, block_words
%endmacro

%endif
