; The only file that knows the operating system: ELF and the System V x86-64 convention.
;
; An entry point is written as
;
;     FUNCTION name, saved registers...
;         LOCALS or ALIGNED_FRAME, if it needs stack
;         ...
;     END_FUNCTION
;
; which gives it a hidden symbol with a size, a landing pad for indirect calls, unwind data for
; every instruction, and an exit that clears the scratch general registers.

%ifnidn __?OUTPUT_FORMAT?__, elf64
    %fatal "the kernels assemble as elf64 only"
%endif

default rel

; Arguments arrive in this order.
%define arg1 rdi
%define arg2 rsi
%define arg3 rdx
%define arg4 rcx
%define arg5 r8

; Without this note, the whole program's stack would be executable.
section .note.GNU-stack noalloc noexec nowrite progbits

; Without this one, the whole program would lose branch tracking and the shadow stack.
section .note.gnu.property note alloc noexec nowrite align=8
    dd      4, 16, 5                    ; name size, data size, NT_GNU_PROPERTY_TYPE_0
    db      "GNU", 0
    dd      0xc0000002, 4, 3, 0         ; X86_FEATURE_1_AND, its size, IBT | SHSTK, padding

%include "unwind.inc"

%macro CONSTANTS 0
    section .rodata align=32
%endmacro

; Starts a local routine, which may be called but has no stack of its own.
%macro SUBROUTINE 1
    static  %1:function (%1.end - %1)
    OPEN_CODE %1
%endmacro

%macro END_SUBROUTINE 0
    ret
.end:
    UNWIND_CLOSE
    %pop code
%endmacro

%macro OPEN_CODE 1
    %push code
    section .text align=64
    align   32, int3
%1:
    UNWIND_OPEN %1
    %assign %$depth 8                   ; from rsp to the caller's rsp
%endmacro

%macro SAVE 1
    push    %1
    %assign %$depth %$depth + 8
    UNWIND_DEPTH %$depth
    UNWIND_SAVED %1, %$depth
%endmacro

%macro RESTORE 1
    pop     %1
    %assign %$depth %$depth - 8
    UNWIND_DEPTH %$depth
    UNWIND_RESTORED %1
%endmacro

;   %1      the name
;   %2...   the callee-saved registers that it uses
%macro FUNCTION 1-7
    global  %1:function hidden (%1.end - %1)
    OPEN_CODE %1
    endbr64
    %assign %$saves 0
    %rep %0 - 1
        %rotate 1
        SAVE    %1
        %xdefine %$saved%[%$saves] %1
        %assign %$saves %$saves + 1
    %endrep
%endmacro

; Reserves %1 bytes at rsp.
%macro LOCALS 1
    %assign %$locals %1
    sub     rsp, %1
    UNWIND_DEPTH %$depth + %1
%endmacro

; Reserves %1 bytes at rsp, aligned to a cache line. It takes over rbp.
%macro ALIGNED_FRAME 1
    %define %$aligned
    SAVE    rbp
    mov     rbp, rsp
    UNWIND_BASE rbp
    sub     rsp, %1
    and     rsp, -64
%endmacro

%macro END_FUNCTION 0
    %ifdef %$aligned
        mov     rsp, rbp
        UNWIND_BASE rsp
        RESTORE rbp
    %elifdef %$locals
        add     rsp, %$locals
        UNWIND_DEPTH %$depth
    %endif
    %rep %$saves
        %assign %$saves %$saves - 1
        RESTORE %$saved%[%$saves]
    %endrep
    CLEAR   eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
    END_SUBROUTINE
%endmacro

%macro CLEAR 1-*
    %rep %0
        xor     %1, %1
        %rotate 1
    %endrep
%endmacro
