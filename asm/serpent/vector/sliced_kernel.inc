; A whole kernel on the layout of serpent/vector/sliced.inc, for either architecture. The including file
; sets VECTOR, and then uses SLICED_KERNEL.

%if __?BITS?__ == 64
    %include "serpent/vector/sliced_rounds_64.inc"
%else
    %include "serpent/vector/sliced_rounds_32.inc"
%endif
%include "serpent/vector/cores.inc"

CONSTANTS
align VECTOR, db 0
byte_of_each_bit:
    times 2 db 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3
even_then_odd_bits:
    times 4 db 0x01, 0x04, 0x10, 0x40
    times 4 db 0x02, 0x08, 0x20, 0x80

; Makes the entry points of WIDE_MODES with the prefix %1, and
;
;   void prefix_derive(void *sliced, const struct serpent_schedule *plain)
;
; which writes 33 * SUBKEY_SIZE bytes, at any alignment. They are the same at both widths.
%macro SLICED_KERNEL 1
    WIDE_MODES %1

    %if POINTER == 8
        FUNCTION %{1}_derive
        %define sliced  arg1
        %define plain   arg2
    %else
        FUNCTION %{1}_derive, esi
        %define sliced  ecx
        %define plain   edx
        mov     sliced, arg1
        mov     plain, arg2
        LOAD_CONSTANTS
    %endif
    vmovdqa     v2, constant(byte_of_each_bit)
    vmovdqa     v3, constant(even_then_odd_bits)
    %if VECTOR == 16
        vmovdqa v4, constant(even_then_odd_bits + 16)
    %endif
    mov         eax, SERPENT_ROUNDS + 1
.subkey:
    DERIVE_WORD 0
    DERIVE_WORD 1
    DERIVE_WORD 2
    DERIVE_WORD 3
    add         plain, SERPENT_SUBKEY
    add         sliced, SUBKEY_SIZE
    dec         eax
    jnz         .subkey
    CLEAR_VECTORS
    END_FUNCTION
%endmacro

%macro DERIVE_WORD 1
    %if VECTOR == 16
        movd        v0, [plain + 4 * %1]
        pshufb      v0, v2
        STORE_BITS  %1 * SLICED_WORD, v1, v3
        STORE_BITS  %1 * SLICED_WORD + 16, v0, v4
    %else
        vpbroadcastd v0, [plain + 4 * %1]
        vpshufb     v0, v0, v2
        STORE_BITS  %1 * SLICED_WORD, v0, v3
    %endif
%endmacro

; Stores at offset %1 whether each byte of v0 has the bit that %3 picks. Clobbers %2.
%macro STORE_BITS 3
    vpand       %2, v0, %3
    vpcmpeqb    %2, %2, %3
    vmovdqu     [sliced + %1], %2
%endmacro
