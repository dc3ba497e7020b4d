; What the scalar Twofish kernels share. The including file defines `schedule`.

%include "scalar.inc"

; Entry `index` of the table for byte number `byte` of g's input.
%define table(byte, index) [schedule + twofish.tables + ((byte) % 4) * 1024 + 4 * index]

%define round_subkey(round, which) [schedule + twofish.round_subkeys + 8 * (round) + 4 * which]

%macro LOAD_BLOCK 6                     ; address, whitening, four words
    EACH_WORD mov, %1, %3, %4, %5, %6
    EACH_WORD xor, schedule + %2, %3, %4, %5, %6
%endmacro

%macro STORE_BLOCK 6                    ; address, whitening, four words
    EACH_WORD xor, schedule + %2, %3, %4, %5, %6
    STORE_WORDS %1, %3, %4, %5, %6
%endmacro
