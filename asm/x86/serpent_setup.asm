; Serpent's key set-up for i386. It writes the schedule of serpent/schedule.inc.
;
; A first pass writes the 132 words of the prekey where the subkeys will be, and a second takes them
; through the S-boxes in place. The first is unrolled, which makes each word's constant an immediate
; and keeps the last five words in registers. The second is a loop, so that this and a kernel fit a
; Pentium's code cache together.
;
; Leaks: the key's length. No branch or address depends on its bytes.

cpu 586

%include "gen/serpent_scalar_pentium.inc"
%include "include/abi.inc"
%include "include/pairs.inc"
%include "include/scalar.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"
%include "serpent/setup/scalar_subkey.inc"

%assign PREKEY_WORDS    4 * (SERPENT_ROUNDS + 1)
%assign PADDED_WORDS    9               ; the padding's first byte follows even the longest key

%define cursor  ebp
%define padded  esp

%macro ZERO_PADDED 0
    xor     eax, eax
    %assign %%n 0
    %rep PADDED_WORDS
        mov     [padded + 4 * %%n], eax
        %assign %%n %%n + 1
    %endrep
%endmacro

; Word i of the prekey. Words -8 to -1 are the padded key.
%define prekey(i)       [cursor + 4 * ((i) - cursor_word)]
%define key_word(i)     [padded + 4 * ((i) + 8)]

; back1 to back5 are the last five words, latest first.
%macro NAME_LAST_FIVE 5
    %xdefine back1 %1
    %xdefine back2 %2
    %xdefine back3 %3
    %xdefine back4 %4
    %xdefine back5 %5
%endmacro
%define back8 edi

; Makes word %1 in place of the oldest, and meanwhile stores the word before it. The latest word
; comes in last, so an out-of-order core takes two cycles a word.
%macro MAKE_PREKEY_WORD 1
    %if %1 < 7
        %define %%next_back8 key_word(%1 - 7)
    %else
        %define %%next_back8 prekey(%1 - 7)
    %endif
    PAIR {xor back8, GOLDEN_RATIO ^ %1},    {xor back5, back3}
    PAIR {xor back5, back8},                {mov back8, %%next_back8}
    %if %1 == 0
        xor     back5, back1
    %else
        PAIR {xor back5, back1},            {mov prekey(%1 - 1), back1}
    %endif
    %if %1 - cursor_word > 31           ; keeps the displacements to a byte, for the decoders
        add     cursor, 4 * 56
        %assign cursor_word cursor_word + 56
    %endif
    rol     back5, 11
    NAME_LAST_FIVE back5, back1, back2, back3, back4
%endmacro

; Turns four words of the prekey, %2 subkeys past the cursor, into subkey %1.
%macro SUBKEY_IN_PLACE 2
    EACH_WORD mov, cursor + %2 * SERPENT_SUBKEY, block_words
    FINISH_SUBKEY %1, cursor + %2 * SERPENT_SUBKEY
%endmacro

; void moray_serpent_x86_expand(struct serpent_schedule *, const uint8_t *bytes, size_t len,
;                               const moray_tables *unused)
; `len` is 1 to 32, and `bytes` may overlap the schedule.
FUNCTION moray_serpent_x86_expand, ebx, esi, edi, ebp
    LOCALS  4 * PADDED_WORDS
    ZERO_PADDED
    mov     cursor, arg1
    mov     esi, arg2
    mov     ecx, arg3
    mov     edi, padded
    rep movsb
    mov     byte [edi], 1

    NAME_LAST_FIVE eax, ebx, ecx, edx, esi
    EACH_WORD mov, padded + 16, back4, back3, back2, back1
    mov     back5, key_word(-5)
    mov     back8, key_word(-8)
    %assign cursor_word 0
    %assign i 0
    %rep PREKEY_WORDS
        MAKE_PREKEY_WORD i
        %assign i i + 1
    %endrep
    mov     prekey(PREKEY_WORDS - 1), back1

    ; Between the first subkey and the last, the corrections repeat with the S-boxes.
    RENAME  eax, ebx, ecx, edx, esi, edi
    mov     cursor, arg1
    SUBKEY_IN_PLACE 0, 0
    add     dword arg1, SERPENT_ROUNDS * SERPENT_SUBKEY
    jmp     .seven_subkeys
.eight_subkeys:
    SUBKEY_IN_PLACE 8, 0
.seven_subkeys:
    %assign i 1
    %rep 7
        SUBKEY_IN_PLACE %[i], i
        %assign i i + 1
    %endrep
    add     cursor, 8 * SERPENT_SUBKEY
    cmp     cursor, arg1
    jne     .eight_subkeys
    SUBKEY_IN_PLACE %[SERPENT_ROUNDS], 0

    ZERO_PADDED
END_FUNCTION
