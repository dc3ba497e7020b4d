; Twofish's g with full keying in the fewest operations, for the x86-64 kernels that interleave
; blocks. It clobbers eax, esi and edi. A shorter chain does not repay the copy that it needs.
;
; Needs:   schedule
; Defines: LEAN_G

%ifndef TWOFISH_SCALAR_LEAN_G_64_INC
%define TWOFISH_SCALAR_LEAN_G_64_INC

%include "twofish/scalar/keying.inc"

;   %1  out     g of the word rotated left by %3 bytes
;   %2  in      the word
%macro LEAN_G 3
    mov     eax, %2
    movzx   esi, al
    movzx   edi, ah
    shr     eax, 16
    mov     %1, table(%3, esi)
    xor     %1, table(%3 + 1, edi)
    movzx   esi, al
    movzx   edi, ah
    xor     %1, table(%3 + 2, esi)
    xor     %1, table(%3 + 3, edi)
%endmacro

%endif
