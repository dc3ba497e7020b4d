; Serpent's key schedule for x86-64, in the form that c_glue/schedules/serpent.h describes.
;
; The prekey is one chain, of two cycles a word, and each subkey's S-box fills the ALUs that it
; leaves idle. Both are unrolled, which makes every constant an immediate. All stays in registers:
;
;     r8d to r15d             the prekey's last eight words
;     eax, ebx, ecx, edx      the subkey being made
;     esi, ebp                temporaries
;
; Leaks: the key's length. No branch or address depends on its bytes.

%include "include/abi.inc"
%include "gen/serpent_ppro.inc"
%include "serpent/setup/subkeys.inc"
%include "serpent/setup/prekey_64.inc"

GENERAL_REGISTERS_ONLY

%macro NEXT_WORD_TO 2                   ; its index, and a register to copy it to
    xor     back8, GOLDEN_RATIO ^ (%1)
    NEXT_WORD
    mov     %2, back1
%endmacro

; void moray_serpent_x86_expand(struct serpent_schedule *, const uint8_t *bytes, size_t len,
;                               const moray_tables *unused)
; `len` is 1 to 32, and `bytes` may overlap the schedule.
FUNCTION moray_serpent_x86_expand, rbx, rbp, r12, r13, r14, r15
    LOAD_PADDED_KEY
    RENAME  x, eax, ebx, ecx, edx, esi, ebp
    %assign i 0
    %rep SERPENT_ROUNDS + 1
        NEXT_WORD_TO 4 * i, x0
        NEXT_WORD_TO 4 * i + 1, x1
        NEXT_WORD_TO 4 * i + 2, x2
        NEXT_WORD_TO 4 * i + 3, x3
        FINISH_SUBKEY %[i], schedule + i * SERPENT_SUBKEY
        %assign i i + 1
    %endrep
END_FUNCTION
