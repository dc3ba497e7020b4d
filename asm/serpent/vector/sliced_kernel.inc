; What a kernel needs to run serpent/vector/sliced.inc at either width: the rounds for that width,
; and the entry point that derives their schedule.
;
; Needs:   VECTOR, PARTS
; Defines: what those rounds define; DERIVE_SLICED

%ifndef SERPENT_VECTOR_SLICED_KERNEL_INC
%define SERPENT_VECTOR_SLICED_KERNEL_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "serpent/schedule.inc"
%include "serpent/vector/sliced.inc"

%if POINTER == 8
    %include "serpent/vector/sliced_rounds_64.inc"
%else
    %include "serpent/vector/sliced_rounds_32.inc"
%endif

; Stores at offset %1 whether each byte of v0 has the bit that %3 picks. Clobbers %2.
%macro STORE_BITS 3
    vpand       %2, v0, %3
    vpcmpeqb    %2, %2, %3
    vmovdqu     [sliced + %1], %2
%endmacro

; void name(void *sliced, const struct serpent_schedule *plain)
; Writes 33 * SUBKEY_SIZE bytes, at any alignment. They are the same for SSSE3 and AVX2.
%macro DERIVE_SLICED 1                  ; name
CONSTANTS
align VECTOR, db 0
byte_of_each_bit:
    times 2 db 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3
even_then_odd_bits:
    times 4 db 0x01, 0x04, 0x10, 0x40
    times 4 db 0x02, 0x08, 0x20, 0x80

    %if POINTER == 8
        FUNCTION %1
        %define sliced  arg1
        %define plain   arg2
    %else
        FUNCTION %1, esi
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
    %assign %%n 0
    %rep 4
        %if VECTOR == 16
            movd        v0, [plain + 4 * %%n]
            pshufb      v0, v2
            STORE_BITS  %%n * SLICED_WORD, v1, v3
            STORE_BITS  %%n * SLICED_WORD + 16, v0, v4
        %else
            vpbroadcastd v0, [plain + 4 * %%n]
            vpshufb     v0, v0, v2
            STORE_BITS  %%n * SLICED_WORD, v0, v3
        %endif
        %assign %%n %%n + 1
    %endrep
    add         plain, SERPENT_SUBKEY
    add         sliced, SUBKEY_SIZE
    dec         eax
    jnz         .subkey
    CLEAR_VECTORS
END_FUNCTION
%endmacro

%endif
