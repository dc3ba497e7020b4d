; Calls a function with every register chosen, and records every register afterwards. It trusts
; nothing that the function returns with, so all its state is in one global: see probe.h.

%include "include/abi.inc"

%if POINTER == 8
    %define GENERAL rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    %define SAVED   rbx, rbp, r12, r13, r14, r15
    %define pointer qword
%else
    %define GENERAL eax, ecx, edx, ebx, esp, ebp, esi, edi
    %define SAVED   ebx, ebp, esi, edi
    %define pointer dword
%endif

%assign CFA_UNDEFINED 0x07

struc registers
    .extended:  resb 3072
    .general:   resb 16 * POINTER
    .flags:     resb POINTER
    alignb 64
endstruc

struc state
    .before:        resb registers_size
    .after:         resb registers_size
    .host:          resb registers_size
    .entry:         resb POINTER
    .components:    resb POINTER        ; for xsave, or 0 if the CPU has only fxsave
endstruc

extern probe_state
%define before(field)   probe_state + state.before + registers. %+ field
%define after(field)    probe_state + state.after + registers. %+ field
%define host(field)     probe_state + state.host + registers. %+ field

%macro EXTENDED 2                       ; save or rstor, the area
    mov     eax, [probe_state + state.components]
    xor     edx, edx
    test    eax, eax
    jz      %%legacy
    x%1     [%2]
    jmp     %%done
%%legacy:
    fx%1    [%2]
%%done:
%endmacro

%macro LOAD_GENERAL 1-*
    %assign %%n 0
    %rep %0
        mov     %1, [before(general) + POINTER * %%n]
        %assign %%n %%n + 1
        %rotate 1
    %endrep
%endmacro

%macro STORE_GENERAL 1-*
    %assign %%n 0
    %rep %0
        mov     [after(general) + POINTER * %%n], %1
        %assign %%n %%n + 1
        %rotate 1
    %endrep
%endmacro

; void probe_call(void)
; Loads the state's `before`, its stack pointer too, calls its `entry`, and fills its `after`. The
; caller's own registers wait in `host`.
FUNCTION probe_call, SAVED
    mov     [host(general)], stack_pointer
    EXTENDED save, host(extended)
    EXTENDED rstor, before(extended)
    xor     eax, eax                    ; known flags, with the trap flag as it is
    pushf
    mov     eax, [before(flags)]
    xor     [stack_pointer], eax
    popf
    LOAD_GENERAL GENERAL
    UNWIND_RULE CFA_UNDEFINED, DWARF_RETURN_ADDRESS ; an unwinder stops here
    call    [probe_state + state.entry]
.returned:
    STORE_GENERAL GENERAL
    mov     stack_pointer, [host(general)]
    pushf
    pop     pointer [after(flags)]
    cld
    EXTENDED save, after(extended)
    EXTENDED rstor, host(extended)
END_FUNCTION

section .data
global probe_return                     ; the address that the function returns to
probe_return:
    %if POINTER == 8
        dq  probe_call.returned
    %else
        dd  probe_call.returned
    %endif
