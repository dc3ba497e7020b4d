; From a Multiboot loader to C: flat segments, a stack, the FPU, and a handler for each exception.
; Interrupts stay off, so nothing disturbs a timing.

cpu 586
section .note.GNU-stack noalloc noexec nowrite progbits

extern boot_main, boot_exception

%assign MULTIBOOT_MAGIC 0x1badb002
%assign MULTIBOOT_WANTS_MEMORY_SIZE 1 << 1
%assign CODE_SEGMENT 8
%assign DATA_SEGMENT 16
%assign EXCEPTIONS 32
%assign INTERRUPT_GATE 0x8e00
%assign CR0_EMULATE_FPU 1 << 2
%assign CR0_TASK_SWITCHED 1 << 3
%assign CR0_CACHE_OFF 3 << 29
%assign STUB_BYTES 8

section .multiboot progbits alloc noexec nowrite align=4
    dd      MULTIBOOT_MAGIC, MULTIBOOT_WANTS_MEMORY_SIZE
    dd      -(MULTIBOOT_MAGIC + (MULTIBOOT_WANTS_MEMORY_SIZE))

section .text

; ebx points to the loader's information.
global start
start:
    lgdt    [segments.register]
    jmp     CODE_SEGMENT:.flat
.flat:
    mov     eax, DATA_SEGMENT
    mov     ds, eax
    mov     es, eax
    mov     ss, eax
    mov     esp, stack_top
    cld

    mov     edi, gates
    mov     eax, stubs
.next_gate:
    mov     [edi], eax
    mov     [edi + 4], eax
    mov     word [edi + 2], CODE_SEGMENT
    mov     word [edi + 4], INTERRUPT_GATE
    add     eax, STUB_BYTES
    add     edi, 8
    cmp     edi, gates + 8 * EXCEPTIONS
    jne     .next_gate
    lidt    [gates_register]

    mov     eax, cr0
    and     eax, ~(CR0_EMULATE_FPU | CR0_TASK_SWITCHED | CR0_CACHE_OFF)
    mov     cr0, eax
    fninit

    sub     esp, 12                     ; C wants a stack aligned to 16
    push    ebx
    call    boot_main

stubs:
%assign vector 0
%rep EXCEPTIONS
    push    byte vector
    jmp     near exception
    int3
    %assign vector vector + 1
%endrep

exception:
    mov     eax, esp                    ; the vector, and then what the CPU pushed
    and     esp, -16
    sub     esp, 12
    push    eax
    fninit                              ; an MMX kernel may have been running
    call    boot_exception

section .data align=8

segments:
    dq      0
    dq      0x00cf9a000000ffff          ; code: 32-bit, from 0 to 4 GiB
    dq      0x00cf92000000ffff          ; data: the same
.register:
    dw      $ - segments - 1
    dd      segments

gates_register:
    dw      8 * EXCEPTIONS - 1
    dd      gates

section .bss align=16

gates:
    resq    EXCEPTIONS
    resb    256 * 1024
stack_top:
