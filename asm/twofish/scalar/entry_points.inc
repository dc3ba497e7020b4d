; The entry points of the one-block kernels, for any keying option, on i386 and x86-64.
;
; Needs:   its hooks
; Defines: chained, KEYED_ECB, KEYED_CBC_ENCRYPT
;
; Hooks:
;   OPEN_BLOCKS name    starts the function, and loads `schedule` and, if `chained`, the IV
;   BLOCK_LOOP          takes all the blocks, for the present `keying`, `direction` and `chained`
;   CLOSE_BLOCKS        stores the IV if `chained`, and ends the function

%ifndef TWOFISH_SCALAR_ENTRY_POINTS_INC
%define TWOFISH_SCALAR_ENTRY_POINTS_INC

%include "twofish/direction.inc"
%include "twofish/scalar/compile.inc"
%include "twofish/scalar/keying.inc"
%include "twofish/schedules.inc"

%macro KEYED_ENTRY_POINT 4              ; the name, then `keying`, `direction` and `chained`
    %assign keying      %2
    %assign direction   %3
    %assign chained     %4
    OPEN_BLOCKS %1
    %if keying == ZERO                  ; the only code that depends on the length of the key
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
    %else
        MAYBE_COMPILED BLOCK_LOOP
    %endif
    CLOSE_BLOCKS
%endmacro

%macro KEYED_ECB 3                      ; the name, the keying option, the direction
    KEYED_ENTRY_POINT %1, %2, %3, 0
%endmacro

%macro KEYED_CBC_ENCRYPT 2              ; the name, the keying option
    KEYED_ENTRY_POINT %1, %2, ENCRYPTING, 1
%endmacro

%endif
