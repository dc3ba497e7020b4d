; The entry points of each keying option, for i386 and x86-64. The including file defines
;   entry(name)     a function's full name
;   OPEN_MODE       starts the function %1, and loads `schedule`
;   BLOCK_LOOP      the loop over the blocks, for the present `keying`, `direction` and `chained`
;   CLOSE_MODE      ends the function

; Only zero keying's code depends on the length of the key.
%macro LOOP_BY_LAYERS 0
    cmp     dword [schedule + twofish_zero.layers], 3
    ja      .four_layers
    je      .three_layers
    %assign layers 2
    BLOCK_LOOP
    jmp     .done
.three_layers:
    %assign layers 3
    BLOCK_LOOP
    jmp     .done
.four_layers:
    %assign layers 4
    BLOCK_LOOP
.done:
%endmacro

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; CBC has a fifth argument: uint8_t iv[16], which is left as the last ciphertext block.
%macro MODE 3                           ; name, direction, 1 for CBC
    %assign direction %2
    %assign chained %3
    OPEN_MODE %1
    %if keying == ZERO
        LOOP_BY_LAYERS
    %else
        MAYBE_COMPILED BLOCK_LOOP
    %endif
    CLOSE_MODE
%endmacro

%macro OPTION 2                         ; its name, its value of `keying`
    %assign keying %2
    MODE    entry(%{1}_encrypt), ENCRYPTING, 0
    MODE    entry(%{1}_decrypt), DECRYPTING, 0
    MODE    entry(%{1}_cbc_encrypt), ENCRYPTING, 1
%endmacro

OPTION  full, FULL
OPTION  partial, PARTIAL
OPTION  minimal, MINIMAL
OPTION  zero, ZERO
OPTION  compiled, COMPILED
COMPILE_FUNCTION entry(compile)
