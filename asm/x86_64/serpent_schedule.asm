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

%include "abi.inc"
%include "gen/serpent_ppro.inc"
%include "serpent_subkeys.inc"

GENERAL_REGISTERS_ONLY

%define schedule    arg1
%define bytes       arg2
%define len         arg3

%macro NAME_WINDOW 8
    %xdefine back8 %1
    %xdefine back5 %4
    %xdefine back3 %6
    %xdefine back1 %8
    %xdefine window %{1:8}
    %xdefine window_moved_on %{2:8}, %1
%endmacro

; Loads the window with the key, then a byte of 1, then zeros.
%macro LOAD_PADDED_KEY 8
    CLEAR   %{1:8}
    mov     eax, 1                      ; becomes the word in which the key ends
    jmp     %%next_byte
%%odd_byte:
    dec     len
    shl     eax, 8
    mov     al, [bytes + len]
%%next_byte:
    test    len, 3
    jnz     %%odd_byte
    %assign %%at 0
    %rep 8
        mov     %1, eax
        cmp     len, %%at
        je      %%loaded
        mov     %1, [bytes + %%at]
        %assign %%at %%at + 4
        %rotate 1
    %endrep
%%loaded:
%endmacro

; Makes word %1 of the prekey in place of the oldest, and copies it to %2. The latest word comes in
; last, as the chain runs through it.
%macro NEXT_WORD 2
    xor     back8, GOLDEN_RATIO ^ (%1)
    xor     back8, back5
    xor     back8, back3
    xor     back8, back1
    rol     back8, 11
    mov     %2, back8
    NAME_WINDOW window_moved_on
%endmacro

; void moray_serpent_x86_expand(struct serpent_schedule *, const uint8_t *bytes, size_t len,
;                               const moray_tables *unused)
; `len` is 1 to 32, and `bytes` may overlap the schedule.
FUNCTION moray_serpent_x86_expand, rbx, rbp, r12, r13, r14, r15
    NAME_WINDOW r8d, r9d, r10d, r11d, r12d, r13d, r14d, r15d
    LOAD_PADDED_KEY window
    RENAME  x, eax, ebx, ecx, edx, esi, ebp
    %assign i 0
    %rep SERPENT_ROUNDS + 1
        NEXT_WORD 4 * i, x0
        NEXT_WORD 4 * i + 1, x1
        NEXT_WORD 4 * i + 2, x2
        NEXT_WORD 4 * i + 3, x3
        FINISH_SUBKEY %[i], schedule + i * SERPENT_SUBKEY
        %assign i i + 1
    %endrep
END_FUNCTION
