; Serpent's key set-up for any x86-64. It writes the schedule of serpent/schedule.inc.
;
; The prekey is one chain, of two cycles a word, and each subkey's S-box fills the ALUs that it
; leaves idle. Both are unrolled, which makes every constant an immediate. All stays in registers:
;
;     r8d to r15d             the prekey's last eight words
;     eax, ebx, ecx, edx      the subkey being made
;     esi, ebp                temporaries
;
; Leaks: the key's length. No branch or address depends on its bytes.

%include "gen/serpent_scalar_ppro.inc"
%include "include/abi.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"
%include "serpent/setup/prekey_64.inc"
%include "serpent/setup/scalar_subkey.inc"

GENERAL_REGISTERS_ONLY

; void moray_serpent_x86_expand(struct serpent_schedule *, const uint8_t *bytes, size_t len,
;                               const moray_tables *unused)
; `len` is 1 to 32, and `bytes` may overlap the schedule.
FUNCTION moray_serpent_x86_expand, rbx, rbp, r12, r13, r14, r15
    LOAD_PADDED_KEY
    RENAME  eax, ebx, ecx, edx, esi, ebp
    %assign i 0
    %rep SERPENT_ROUNDS + 1
        %assign n 0
        %rep 4
            xor     back8, GOLDEN_RATIO ^ (4 * i + n)
            NEXT_PREKEY_WORD
            mov     w%[n], back1
            %assign n n + 1
        %endrep
        FINISH_SUBKEY %[i], schedule + i * SERPENT_SUBKEY
        %assign i i + 1
    %endrep
END_FUNCTION
