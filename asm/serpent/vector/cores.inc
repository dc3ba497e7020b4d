; The two cores that WIDE_MODES needs, from a layout's rounds.

%include "serpent/schedule.inc"
%include "modes/cbc_tiles.inc"
%include "modes/wide.inc"
PREPARE_MODES

%if POINTER == 8
    %define next_subkey rax
    %define last_subkey r10
%else
    %define next_subkey eax
    %define last_subkey edx
%endif

SUBROUTINE encrypt_core
    mov     next_subkey, schedule
    lea     last_subkey, [schedule + SERPENT_ROUNDS * SUBKEY_SIZE]
    WORD_ROUNDS ENCRYPT, last_subkey
END_SUBROUTINE

SUBROUTINE decrypt_core
    lea     next_subkey, [schedule + SERPENT_ROUNDS * SUBKEY_SIZE]
    WORD_ROUNDS DECRYPT, schedule
END_SUBROUTINE
