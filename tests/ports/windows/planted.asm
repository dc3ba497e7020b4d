; A program of frames that no kernel has yet, and of faults that unwinding.c must find.

%include "include/abi.inc"

%macro PLANT 2+                         ; the name, its body's one line
FUNCTION %1, rbx
    %2
END_FUNCTION
%endmacro

PLANT planted_large_frame,      ALIGNED_FRAME 7000
PLANT planted_largest_locals,   LOCALS STACK_STEP
PLANT planted_loses_r12,        xor r12d, r12d

FUNCTION planted_skips_a_page
    MOVABLE_FRAME
    sub     rsp, 7000
END_FUNCTION

FUNCTION planted_pushes_unannounced
    push    rax
    nop
    add     rsp, POINTER
END_FUNCTION

FUNCTION planted_pushes_after_a_loop
    mov     eax, 100
.turn:
    dec     eax
    jnz     .turn
    push    rax
    nop
    add     rsp, POINTER
END_FUNCTION

FUNCTION planted_hides_xmm6
    movups  xmm0, [rsp]
    movups  [rsp], xmm7                 ; where the prologue saved xmm6
    nop
    movups  [rsp], xmm0
END_FUNCTION

GENERAL_REGISTERS_ONLY
PLANT planted_small_frame,      LOCALS 8
PLANT planted_loses_xmm15,      xorps xmm15, xmm15

FUNCTION planted_no_frame
END_FUNCTION
