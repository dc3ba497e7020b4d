; The entry points of a one-block Serpent kernel, on general registers. Nothing secret goes on the
; stack.

%include "include/abi.inc"
%include "include/batch.inc"
%include "serpent/scalar/general.inc"

GENERAL_REGISTERS_ONLY

; HOME is the block's four words, and then the temporaries.
%if POINTER == 8
    %define SAVED       rbx, rbp, r12, r13, r14, r15
    %define x_schedule  arg1
    %define output      arg2
    %define input       arg3
    %define blocks      arg4
    %define iv          arg5
    %define HOME        eax, ebx, ebp, r9d,     r10d, r11d, r12d, r13d, r14d, r15d
%else
    ; The seventh register points to the subkeys, and the other arguments stay where they are.
    %define SAVED       ebx, esi, edi, ebp
    %define x_schedule  ebp
    %define output      dword arg2
    %define input       dword arg3
    %define blocks      dword arg4
    %define iv          dword arg5
    %define HOME        eax, ebx, ecx, edx,     esi, edi
%endif

; Makes %1 the name of a register that holds the pointer argument %2. On i386 that is %3.
%macro REACH 3
    %if POINTER == 8
        %xdefine %1 %2
    %else
        mov     %3, %2
        %xdefine %1 %3
    %endif
%endmacro

%macro SERIAL_FUNCTION 1
FUNCTION %1, SAVED
    RENAME  x, HOME
    %if POINTER == 4
        mov     x_schedule, arg1
    %endif
%endmacro

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
%macro ECB 2                            ; name, ENCRYPT or DECRYPT
SERIAL_FUNCTION %1
.block:
    REACH   %%from, input, t0
    EACH_WORD mov, %%from, words(x)
    ROUNDS  %2, x
    REACH   %%to, output, t0
    STORE_WORDS %%to, words(x)
    NEXT_BATCH 1, .block
END_FUNCTION
%endmacro

; As ECB, with a fifth argument: uint8_t iv[16], which is left as the last ciphertext block.
%macro CBC_ENCRYPT 1
SERIAL_FUNCTION %1
    REACH   %%iv, iv, t0
    EACH_WORD mov, %%iv, words(x)
.block:
    REACH   %%from, input, t0
    EACH_WORD xor, %%from, words(x)
    ROUNDS  ENCRYPT, x
    SETTLE  x, HOME
    REACH   %%to, output, t0
    STORE_WORDS %%to, words(x)
    NEXT_BATCH 1, .block
    REACH   %%next_iv, iv, t0
    STORE_WORDS %%next_iv, words(x)
END_FUNCTION
%endmacro

%macro SERIAL_MODES 1
    ECB         %{1}_encrypt, ENCRYPT
    ECB         %{1}_decrypt, DECRYPT
    CBC_ENCRYPT %{1}_cbc_encrypt
%endmacro
