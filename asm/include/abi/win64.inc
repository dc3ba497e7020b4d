; Stack frames under Microsoft's x64 convention.
;
; The prologue also saves what only this convention preserves, and moves the arguments to System V's
; registers. From the top, a frame holds
;
;     the return address
;     the body's saved registers, rbp if it is not among them, rdi and rsi
;     8 bytes of padding, if what follows needs them to be aligned to 16
;     xmm15 down to xmm6, unless the file has said GENERAL_REGISTERS_ONLY
;     the locals, with rsp and rbp at the lowest
;
; Windows unwinds only a prologue that pushes, subtracts from rsp once, sets any frame pointer and
; stores vectors, in that order. It comes before the body has asked for locals or a movable frame.
; So it always sets rbp, and takes the size of the locals from a symbol that is defined later.
; Its labels are for coff.inc.
;
; Needs:   the UNWIND_ hooks of abi.inc
; Defines: its other hooks

%ifndef INCLUDE_ABI_WIN64_INC
%define INCLUDE_ABI_WIN64_INC

%include "include/abi/saves.inc"
%include "include/abi/target.inc"

%macro PROLOGUE 0
    %ifndef %$saves_rbp
        WILL_SAVE rbp
    %endif
    WILL_SAVE rdi
    WILL_SAVE rsi
    SAVE_ALL

    %ifdef NO_VECTORS
        %assign %$vectors 0
    %else
        %assign %$vectors 10
    %endif
    %assign %$above_locals 16 * %$vectors + stack_depth % 16
    %assign %$locals_size 0
    sub     rsp, %$above_locals + %$locals_ahead
    %assign stack_depth stack_depth + %$above_locals
    UNWIND_DEPTH stack_depth + %$locals_ahead
%$allocated:
    mov     rbp, rsp
%$pointed:

    %assign %%n 0
    %rep %$vectors
        %assign %%register 6 + %%n
        movups  [rsp + %$locals_ahead + 16 * %%n], xmm%[%%register]
%$stored%[%%n]:
        %assign %%n %%n + 1
    %endrep
%$body:
    %define %$in_body

    ; The fifth and sixth arguments lie above the return address and four home slots. If there are
    ; fewer, those words are still the caller's stack, and reading them does no harm.
    mov     arg1, rcx
    mov     arg2, rdx
    mov     arg3, r8
    mov     arg4, r9
    mov     arg5, [rsp + %$locals_ahead + stack_depth + 4 * POINTER]
    mov     arg6, [rsp + %$locals_ahead + stack_depth + 5 * POINTER]
%endmacro

%macro RESERVE_LOCALS 0
    %assign %$locals_size (%$locals + 15) & -16
    %assign stack_depth stack_depth + %$locals_size
%endmacro

%macro SET_FRAME_POINTER 0
%endmacro

%macro GROW_STACK 1
    %rep (%1) / STACK_STEP
        sub     rsp, STACK_STEP - POINTER
        push    0
    %endrep
    sub     rsp, (%1) % STACK_STEP
%endmacro

; Windows knows an epilogue by its instructions: an addition to rsp, pops, and then `ret`.
%macro EPILOGUE 0
    %ifdef %$movable
        mov     rsp, rbp
        UNWIND_BASE rsp
    %endif
    %assign %%n 0
    %rep %$vectors
        %assign %%register 6 + %%n
        movups  xmm%[%%register], [rsp + %$locals_size + 16 * %%n]
        %assign %%n %%n + 1
    %endrep
    CLEAR   eax, ecx, edx, r8d, r9d, r10d, r11d
    %undef  %$in_body
    add     rsp, %$above_locals + %$locals_size
    %assign stack_depth stack_depth - %$above_locals - %$locals_size
    UNWIND_DEPTH stack_depth
    RESTORE_ALL
%endmacro

%endif
