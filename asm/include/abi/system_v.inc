; Stack frames under the System V conventions.
;
; Needs:   the UNWIND_ hooks of abi.inc
; Defines: its other hooks

%ifndef INCLUDE_ABI_SYSTEM_V_INC
%define INCLUDE_ABI_SYSTEM_V_INC

%include "include/abi/saves.inc"
%include "include/abi/target.inc"

%macro PROLOGUE 0
    SAVE_ALL
%endmacro

; Takes %1 more bytes of stack or, if that is negative, gives them back.
%macro MOVE_STACK 1
    %if %1 > 0
        sub stack_pointer, %1
    %else
        add stack_pointer, -(%1)
    %endif
    %assign stack_depth stack_depth + %1
    UNWIND_DEPTH stack_depth
%endmacro

%macro RESERVE_LOCALS 0
    MOVE_STACK %$locals
%endmacro

%macro SET_FRAME_POINTER 0
    SAVE    frame_pointer
    mov     frame_pointer, stack_pointer
%endmacro

%macro GROW_STACK 1
    sub     stack_pointer, %1
%endmacro

%macro EPILOGUE 0
    %ifdef %$movable
        mov     stack_pointer, frame_pointer
        UNWIND_BASE stack_pointer
        RESTORE frame_pointer
    %elifdef %$locals
        MOVE_STACK -%$locals
    %endif
    RESTORE_ALL
    %if POINTER == 8
        CLEAR eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
    %else
        CLEAR eax, ecx, edx
    %endif
%endmacro

%endif
