; A block as four words in general registers.
;
; Needs:   nothing
; Defines: EACH_WORD, STORE_WORDS

%ifndef INCLUDE_SCALAR_INC
%define INCLUDE_SCALAR_INC

; Applies instruction %1 to the words %3 to %6, from the 16 bytes at %2.
%macro EACH_WORD 6
    %1      %3, [%2]
    %1      %4, [%2 + 4]
    %1      %5, [%2 + 8]
    %1      %6, [%2 + 12]
%endmacro

%macro STORE_WORDS 5                    ; address, four words
    mov     [%1], %2
    mov     [%1 + 4], %3
    mov     [%1 + 8], %4
    mov     [%1 + 12], %5
%endmacro

%endif
