; Saving, restoring and clearing general registers, in the same way under both conventions.
;
; Needs:   the UNWIND_ hooks of abi.inc
; Defines: STACK_STEP, SAVE, RESTORE, WILL_SAVE, SAVE_ALL, RESTORE_ALL, CLEAR

%ifndef INCLUDE_ABI_SAVES_INC
%define INCLUDE_ABI_SAVES_INC

%include "include/abi/target.inc"

; Windows grows a stack a page at a time, so no frame moves further than this without touching it.
; The rest of the page is for alignment, saved vectors and return addresses.
%assign STACK_STEP 4096 - 256

%macro SAVE 1
    push    %1
    %assign stack_depth stack_depth + POINTER
    UNWIND_DEPTH stack_depth
    UNWIND_SAVED %1, stack_depth
%endmacro

%macro RESTORE 1
    pop     %1
    %assign stack_depth stack_depth - POINTER
    UNWIND_DEPTH stack_depth
    UNWIND_RESTORED %1
%endmacro

; Adds a register to those of the function that SAVE_ALL saves.
%macro WILL_SAVE 1
    %xdefine %$saved%[%$saves] %1
    %assign %$saves %$saves + 1
    %define %$saves_%[%1]
%endmacro

%macro SAVE_ALL 0
    %assign %%n 0
    %rep %$saves
        SAVE    %$saved%[%%n]
        %assign %%n %%n + 1
    %endrep
%endmacro

%macro RESTORE_ALL 0
    %assign %%n %$saves
    %rep %$saves
        %assign %%n %%n - 1
        RESTORE %$saved%[%%n]
    %endrep
%endmacro

%macro CLEAR 1-*
    %rep %0
        xor     %1, %1
        %rotate 1
    %endrep
%endmacro

%endif
