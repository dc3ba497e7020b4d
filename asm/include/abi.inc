; All that a kernel knows of the operating system. The formats are elf64 and elf32, with the System V
; conventions, and win64, with Microsoft's. -DWIN64 gives that convention in elf64, for the checks.
;
; An entry point is written as
;
;     FUNCTION name, saved registers...
;         LOCALS or ALIGNED_FRAME, if it needs stack
;         ...
;     END_FUNCTION
;
; which gives it a hidden symbol with a size, unwind data for every instruction, an exit that clears
; the scratch general registers and, on x86-64, a landing pad for indirect calls.
;
; A body always sees System V's registers, takes at most six arguments and returns nothing. It moves
; the stack pointer only in a movable frame. Win64 has no red zone, so no body uses one.
;
; Needs:   nothing
; Defines: FUNCTION, SUBROUTINE, CONSTANTS and the other macros here; POINTER, arg1 to arg6

%ifndef INCLUDE_ABI_INC
%define INCLUDE_ABI_INC

%ifidn __?OUTPUT_FORMAT?__, win64
    %define COFF
    %define WIN64
    %assign POINTER 8
%elifidn __?OUTPUT_FORMAT?__, elf64
    %assign POINTER 8
%elifidn __?OUTPUT_FORMAT?__, elf32
    %assign POINTER 4
%else
    %fatal "the kernels assemble as elf64, elf32 or win64 only"
%endif

%if POINTER == 8
    default rel
    %define stack_pointer rsp
    %define frame_pointer rbp
    %define CLASSIC_CALLEE_SAVED rbx, rbp   ; of the registers that both architectures have

    ; A body finds its arguments here.
    %define arg1 rdi
    %define arg2 rsi
    %define arg3 rdx
    %define arg4 rcx
    %define arg5 r8
    %define arg6 r9
%else
    %define stack_pointer esp
    %define frame_pointer ebp
    %define CLASSIC_CALLEE_SAVED ebx, ebp, esi, edi

    ; Arguments lie on the stack, and a function may overwrite them.
    %define argument(n) [stack_base + stack_depth + 4 * (n - 1)]
    %define arg1 argument(1)
    %define arg2 argument(2)
    %define arg3 argument(3)
    %define arg4 argument(4)
    %define arg5 argument(5)
    %define arg6 argument(6)
%endif

%ifdef COFF
    %include "include/coff.inc"
%else
    %include "include/elf.inc"
%endif

; Starts or resumes read-only data. With a name and an alignment, it gets a section of its own.
%macro CONSTANTS 0
    section READ_ONLY align=32
%endmacro

%macro CONSTANTS 2
    section READ_ONLY_NAMED(%1) align=%2
%endmacro

; Labels %2 bytes of data as %1, for the library's other objects.
%macro SHARED_DATA 2
    global  SYMBOL(%1, data hidden, %2)
%1:
%endmacro

; Starts a local routine, which may be called but has no stack of its own.
%macro SUBROUTINE 1
    static  SYMBOL(%1, function, %1.end - %1)
    OPEN_CODE %1
%endmacro

; The same, for the library's other objects. It has no convention but what its callers agree on.
%macro SHARED_SUBROUTINE 1
    global  SYMBOL(%1, function hidden, %1.end - %1)
    OPEN_CODE %1
%endmacro

%macro END_SUBROUTINE 0
    ret
.end:
    %ifdef %$locals_size
        %$locals_ahead equ %$locals_size ; for a Win64 prologue
    %endif
    UNWIND_CLOSE
    %pop code
%endmacro

%macro OPEN_CODE 1
    %push code
    section .text align=64
    align   32, int3
%1:
    UNWIND_OPEN %1
    %define stack_base stack_pointer
    %assign stack_depth POINTER         ; from stack_base to the caller's stack pointer
%endmacro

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

; Where an indirect call may arrive.
%macro LANDING_PAD 0
    %if POINTER == 8
        endbr64                         ; its 32-bit twin is illegal on a Pentium
    %endif
%endmacro

; Says that no function of this file touches a vector register, so that Win64 need save none.
%macro GENERAL_REGISTERS_ONLY 0
    %define NO_VECTORS
%endmacro

; Windows grows a stack a page at a time, so no frame moves further than this without touching it.
; The rest of the page is for alignment, saved vectors and return addresses.
%assign STACK_STEP 4096 - 256

%ifdef WIN64
    %include "include/frames_win64.inc"
%else
    %include "include/frames_system_v.inc"
%endif

;   %1      the name
;   %2...   the callee-saved registers that it uses
%macro FUNCTION 1-7
    global  SYMBOL(%1, function hidden, %1.end - %1)
    OPEN_CODE %1
    LANDING_PAD
    %assign %$saves 0
    %rep %0 - 1
        %rotate 1
        WILL_SAVE %1
    %endrep
    PROLOGUE
%endmacro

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

; Reserves %1 bytes at the stack pointer.
%macro LOCALS 1
    %assign %$locals %1
    %if POINTER == 8 && %$locals > STACK_STEP
        %error "LOCALS cannot probe the stack for Windows: use ALIGNED_FRAME for so large a frame"
    %endif
    RESERVE_LOCALS
%endmacro

; Lets the body move the stack pointer, by at most STACK_STEP past what it has touched. It takes
; over rbp or ebp.
%macro MOVABLE_FRAME 0
    %define %$movable
    SET_FRAME_POINTER
    %define stack_base frame_pointer
    UNWIND_BASE frame_pointer
%endmacro

; A movable frame that reserves %1 bytes at the stack pointer, aligned to a cache line.
%macro ALIGNED_FRAME 1
    MOVABLE_FRAME
    GROW_STACK %1
    and     stack_pointer, -64
%endmacro

%macro END_FUNCTION 0
    EPILOGUE
    END_SUBROUTINE
%endmacro

%macro CLEAR 1-*
    %rep %0
        xor     %1, %1
        %rotate 1
    %endrep
%endmacro

; Loads register %1 with the address %2, wherever the library is loaded. A file that uses it on i386
; first has ADDRESS_HELPER for that register, as only a call can read the instruction pointer there.
%macro LOAD_ADDRESS 2
    %if POINTER == 8
        lea     %1, [%2]
    %else
        call    return_address_to_%1
        add     %1, %2 - $
    %endif
%endmacro

%macro ADDRESS_HELPER 1
    %if POINTER == 4
        SUBROUTINE return_address_to_%1
            mov     %1, [esp]
        END_SUBROUTINE
    %endif
%endmacro

%endif
