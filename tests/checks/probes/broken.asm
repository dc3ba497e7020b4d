; Kernels with one fault each, for the checks to catch. But for its fault, each is
;
;     void name(const uint8_t key[16], uint8_t output[16], const uint8_t input[16], unsigned words)
;
; and XORs the first word of the input with that of the key. `words` is 1. This file is assembled
; once for each calling convention, so entry() gives each name that convention's prefix.

%include "include/abi.inc"
%include "include/registers.inc"

%ifdef WIN64
    %define entry(name) broken_win64_ %+ name
    GENERAL_REGISTERS_ONLY
%else
    %define entry(name) broken_ %+ name
%endif

%define secret  eax
%define key     whole(ebx)              ; callee-saved, and in every convention
%define scratch whole(ecx)
%define spare   frame_pointer           ; callee-saved, and not saved

%macro KERNEL 1
FUNCTION entry(%1), key
    mov     key, arg1
    mov     whole(eax), arg3
    mov     whole(edx), arg2
    mov     secret, [whole(eax)]
    mov     ecx, [key]
    mov     [whole(edx)], ecx
    xor     [whole(edx)], secret
%endmacro

; A kernel whose fault is the instruction %2.
%macro FAULT 2+
    KERNEL  %1
    %2
END_FUNCTION
%endmacro

; Returns, but with the instruction %1 where END_FUNCTION would clear the registers.
%macro END_WITH 1+
    RESTORE key
    CLEAR   ecx, edx
    %1
END_SUBROUTINE
%endmacro

FAULT sound, nop

; The calling convention ---------------------------------------------------------------------------

FAULT clobbers_saved_register,  xor ebp, ebp
FAULT sets_direction_flag,      std
FAULT omits_emms,               pxor mm0, mm0
FAULT omits_vzeroupper,         vcmpeqps ymm1, ymm0, ymm0
FAULT reads_vector,             movups [whole(edx)], xmm5
FAULT reads_upper_vector,       vextractf128 [whole(edx)], ymm5, 1
FAULT reads_mask,               kmovw [whole(edx)], k3
FAULT reads_general,            mov [whole(edx)], ebp

KERNEL writes_callers_stack
    not     byte [stack_pointer + stack_depth + 4 * POINTER]
END_FUNCTION

KERNEL moves_stack_pointer
END_WITH ret POINTER

KERNEL changes_mxcsr
    stmxcsr [whole(edx) + 4]
    xor     dword [whole(edx) + 4], 1 << 15     ; flush to zero
    ldmxcsr [whole(edx) + 4]
END_FUNCTION

KERNEL changes_x87_control
    fninit
END_FUNCTION

FUNCTION entry(reads_flags)
    mov     whole(edx), arg2
    setc    [whole(edx)]
END_FUNCTION

%if POINTER == 8
FUNCTION entry(trusts_upper_half)
    mov     eax, [arg3 + 4 * arg4 - 4]
    mov     [arg2], eax
END_FUNCTION
%endif

%ifdef WIN64
    FAULT clobbers_xmm6, xorps xmm6, xmm6

    KERNEL clobbers_rsi
        mov     qword [rsp + POINTER], 0        ; where the prologue saved it
    END_FUNCTION
%endif

; Secrets left behind ------------------------------------------------------------------------------

FAULT leaves_vector,    movd xmm3, secret
FAULT leaves_mask,      kmovw k2, secret

KERNEL leaves_general
END_WITH nop

KERNEL leaves_flags
    cmp     secret, 1
    mov     secret, 0
    mov     ecx, 0
    mov     edx, 0
    RESTORE key
END_SUBROUTINE

KERNEL leaves_mmx
    movd    mm2, secret
    emms
END_FUNCTION

KERNEL leaves_upper_vector
    vxorps      xmm0, xmm0, xmm0
    vinsertf128 ymm4, ymm0, [key], 1
END_FUNCTION

%if POINTER == 8
KERNEL leaves_zmm16
    vpbroadcastd zmm16, secret
    vzeroall
END_FUNCTION
%endif

KERNEL leaves_stack
    LOCALS  16
    mov     [stack_pointer + 3], al
END_FUNCTION

; Constant time ------------------------------------------------------------------------------------

KERNEL branches_on_bit
    test    secret, 1 << 9
    jz      .clear
    nop
.clear:
END_FUNCTION

; Both ways lead to the same instruction, so only the flags show it.
KERNEL branches_nowhere
    cmp     secret, -1
    je      .next
.next:
END_FUNCTION

KERNEL indexes_by_secret
    and     secret, 1
    mov     cl, [key + whole(eax)]
END_FUNCTION

KERNEL points_by_secret
    and     secret, 4
    add     whole(edx), whole(eax)
    xor     secret, secret
    or      [whole(edx)], secret
END_FUNCTION

KERNEL translates_secret
    and     secret, 15
    xlatb
END_FUNCTION

KERNEL gathers
    vpxor       xmm1, xmm1, xmm1
    vpcmpeqd    xmm2, xmm2, xmm2
    vpgatherdd  xmm0, [key + 4 * xmm1], xmm2
    vzeroall
END_FUNCTION

; Interruptions ------------------------------------------------------------------------------------

KERNEL pushes_unannounced
    push    whole(edx)
    pop     whole(edx)
END_FUNCTION

KERNEL saves_unannounced
    mov     scratch, spare
    xor     ebp, ebp
    jmp     .on
.on:
    mov     spare, scratch
END_FUNCTION

section .text
without_unwind_data:
    ret

FAULT calls_without_unwind_data, call without_unwind_data

KERNEL uses_red_zone
    mov     [stack_pointer - 8], secret
    jmp     .on
.on:
    mov     secret, [stack_pointer - 8]
    mov     [whole(edx)], secret
END_FUNCTION
