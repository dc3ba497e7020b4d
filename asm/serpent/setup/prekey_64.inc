; Serpent's prekey on x86-64, a word at a time, in a window of its last eight: r8d to r15d.
;
; Needs:   nothing
; Defines: LOAD_PADDED_KEY, NEXT_PREKEY_WORD, window, back1, back8, and the arguments' names

%ifndef SERPENT_SETUP_PREKEY_64_INC
%define SERPENT_SETUP_PREKEY_64_INC

%include "include/abi.inc"

%define schedule    arg1
%define bytes       arg2
%define len         arg3

; Names these registers as the window, oldest first. backN is the word N before the next.
%macro NAME_WINDOW 8
    %xdefine back8 %1
    %xdefine back5 %4
    %xdefine back3 %6
    %xdefine back1 %8
    %xdefine window %{1:8}
    %xdefine window_moved_on %{2:8}, %1
%endmacro

; Loads the window with the key, then a byte of 1, then zeros.
%macro LOAD_PADDED_KEY 0
    NAME_WINDOW r8d, r9d, r10d, r11d, r12d, r13d, r14d, r15d
    CLEAR   window
    mov     eax, 1                      ; becomes the word in which the key ends
    jmp     %%next_byte
%%odd_byte:
    dec     len
    shl     eax, 8
    mov     al, [bytes + len]
%%next_byte:
    test    len, 3
    jnz     %%odd_byte
    %assign %%at 0
    %rep 8
        mov     back8, eax
        cmp     len, %%at
        je      %%loaded
        mov     back8, [bytes + %%at]
        %assign %%at %%at + 4
        NAME_WINDOW window_moved_on
    %endrep
%%loaded:
%endmacro

; Makes the next word in place of the oldest, without its constant. The latest word comes in last,
; as the chain runs through it.
%macro NEXT_PREKEY_WORD 0
    xor     back8, back5
    xor     back8, back3
    xor     back8, back1
    rol     back8, 11
    NAME_WINDOW window_moved_on
%endmacro

%endif
