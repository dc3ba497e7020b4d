; The two cores that modes/wide.inc wraps in a vector kernel's entry points.
;
; Needs:   VECTOR, PARTS, and an arrangement: see serpent/vector/rounds.inc
; Defines: SERPENT_CORES, next_subkey

%ifndef SERPENT_VECTOR_CORES_INC
%define SERPENT_VECTOR_CORES_INC

%include "include/abi.inc"
%include "modes/wide.inc"
%include "serpent/schedule.inc"
%include "serpent/vector/rounds.inc"

%if POINTER == 8
    %define next_subkey rax
    %define last_subkey r10
%else
    %define next_subkey eax
    %define last_subkey edx
%endif

; Emits encrypt_core and decrypt_core. It comes after PREPARE_MODES.
%macro SERPENT_CORES 0
SUBROUTINE encrypt_core
    mov     next_subkey, schedule
    lea     last_subkey, [schedule + SERPENT_ROUNDS * SUBKEY_SIZE]
    VECTOR_ROUNDS ENCRYPT, last_subkey
END_SUBROUTINE

SUBROUTINE decrypt_core
    lea     next_subkey, [schedule + SERPENT_ROUNDS * SUBKEY_SIZE]
    VECTOR_ROUNDS DECRYPT, schedule
END_SUBROUTINE
%endmacro

%endif
