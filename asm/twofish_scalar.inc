; What the scalar Twofish kernels share. The including file defines `schedule`.

; Entry `index` of the table for byte number `byte` of g's input.
%define table(byte, index) [schedule + twofish.tables + ((byte) % 4) * 1024 + 4 * index]

%define round_subkey(round, which) [schedule + twofish.round_subkeys + 8 * (round) + 4 * which]

; Applies instruction %1 to the words %3 to %6, from the 16 bytes at %2.
%macro EACH_WORD 6
    %1      %3, [%2]
    %1      %4, [%2 + 4]
    %1      %5, [%2 + 8]
    %1      %6, [%2 + 12]
%endmacro

%macro LOAD_BLOCK 6                     ; address, whitening, four words
    EACH_WORD mov, %1, %3, %4, %5, %6
    EACH_WORD xor, schedule + %2, %3, %4, %5, %6
%endmacro

%macro STORE_BLOCK 6                    ; address, whitening, four words
    EACH_WORD xor, schedule + %2, %3, %4, %5, %6
    STORE_WORDS %1, %3, %4, %5, %6
%endmacro

%macro STORE_WORDS 5                    ; address, four words
    mov     [%1], %2
    mov     [%1 + 4], %3
    mov     [%1 + 8], %4
    mov     [%1 + 12], %5
%endmacro
