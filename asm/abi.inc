; The only file that knows the operating system: ELF, the System V conventions for x86-64 and i386
; and, with -DWIN64, Microsoft's for x86-64.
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
; A body always sees System V's registers. Under Win64, FUNCTION moves the arguments there, and
; saves what only that convention preserves: rdi, rsi and, unless the file has said
; GENERAL_REGISTERS_ONLY, xmm6 to xmm15. Win64 has no red zone, so no body uses one.

; Without this note, the whole program's stack would be executable.
section .note.GNU-stack noalloc noexec nowrite progbits

%ifidn __?OUTPUT_FORMAT?__, elf64
    default rel
    %assign POINTER 8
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

    ; Without this note, the whole program would lose branch tracking and the shadow stack.
    section .note.gnu.property note alloc noexec nowrite align=8
        dd  4, 16, 5                    ; name size, data size, NT_GNU_PROPERTY_TYPE_0
        db  "GNU", 0
        dd  0xc0000002, 4, 3, 0         ; X86_FEATURE_1_AND, its size, IBT | SHSTK, padding
%elifidn __?OUTPUT_FORMAT?__, elf32
    %assign POINTER 4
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
%else
    %fatal "the kernels assemble as elf64 or elf32 only"
%endif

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

; Where an indirect call may arrive.
%macro LANDING_PAD 0
    %if POINTER == 8
        endbr64                         ; its 32-bit twin is illegal on a Pentium
    %endif
%endmacro

%assign WIN64_VECTORS 10                ; to save, from xmm6 on

; Says that no function of this file touches a vector register.
%macro GENERAL_REGISTERS_ONLY 0
    %assign WIN64_VECTORS 0
%endmacro

; The fifth and sixth arguments lie above the return address and four home slots. If there are
; fewer, those words are still the caller's stack, and reading them does no harm.
%macro ENTER_FROM_WIN64 0
    SAVE    rdi
    SAVE    rsi
    %if WIN64_VECTORS > 0
        MOVE_STACK 16 * WIN64_VECTORS
    %endif
    %assign %%n 0
    %rep WIN64_VECTORS
        %assign %%register 6 + %%n
        movups  [rsp + 16 * %%n], xmm%[%%register]
        %assign %%n %%n + 1
    %endrep
    mov     arg1, rcx
    mov     arg2, rdx
    mov     arg3, r8
    mov     arg4, r9
    mov     arg5, [rsp + stack_depth + 4 * POINTER]
    mov     arg6, [rsp + stack_depth + 5 * POINTER]
%endmacro

%macro LEAVE_TO_WIN64 0
    %assign %%n 0
    %rep WIN64_VECTORS
        %assign %%register 6 + %%n
        movups  xmm%[%%register], [rsp + 16 * %%n]
        %assign %%n %%n + 1
    %endrep
    %if WIN64_VECTORS > 0
        MOVE_STACK -16 * WIN64_VECTORS
    %endif
    RESTORE rsi
    RESTORE rdi
%endmacro

;   %1      the name
;   %2...   the callee-saved registers that it uses
%macro FUNCTION 1-7
    global  %1:function hidden (%1.end - %1)
    OPEN_CODE %1
    LANDING_PAD
    %ifdef WIN64
        ENTER_FROM_WIN64
    %endif
    %assign %$saves 0
    %rep %0 - 1
        %rotate 1
        SAVE    %1
        %xdefine %$saved%[%$saves] %1
        %assign %$saves %$saves + 1
    %endrep
%endmacro

; Reserves %1 bytes at the stack pointer.
%macro LOCALS 1
    %assign %$locals %1
    MOVE_STACK %$locals
%endmacro

; Lets the body move the stack pointer as it likes. It takes over rbp or ebp.
%macro MOVABLE_FRAME 0
    %define %$movable
    SAVE    frame_pointer
    mov     frame_pointer, stack_pointer
    %define stack_base frame_pointer
    UNWIND_BASE frame_pointer
%endmacro

; A movable frame that reserves %1 bytes at the stack pointer, aligned to a cache line.
%macro ALIGNED_FRAME 1
    MOVABLE_FRAME
    sub     stack_pointer, %1
    and     stack_pointer, -64
%endmacro

%macro END_FUNCTION 0
    %ifdef %$movable
        mov     stack_pointer, frame_pointer
        UNWIND_BASE stack_pointer
        RESTORE frame_pointer
    %elifdef %$locals
        MOVE_STACK -%$locals
    %endif
    %rep %$saves
        %assign %$saves %$saves - 1
        RESTORE %$saved%[%$saves]
    %endrep
    %ifdef WIN64
        LEAVE_TO_WIN64
        CLEAR eax, ecx, edx, r8d, r9d, r10d, r11d
    %elif POINTER == 8
        CLEAR eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
    %else
        CLEAR eax, ecx, edx
    %endif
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
