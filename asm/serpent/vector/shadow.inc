; CBC decryption and CTR in the shadow of CBC-MAC.
;
; The MAC is one chain on general registers, and leaves the vector units idle. So while it works
; through a batch of 16 or 8 blocks, a batch goes through the rounds in vectors: one or two rounds
; for each half block. That many vector instructions fit an out-of-order core's queues, so it runs
; the two side by side. A MAC of the output runs a batch behind. The including file supplies the
; vector rounds and the MAC's circuits, and then uses SHADOWED_MODES.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "modes/wide.inc"
PREPARE_MODES
%include "serpent/scalar/general.inc"

%define next_subkey     arg1
%define mac_input       arg5            ; the first block that the MAC has yet to take
%define m_schedule      arg6

; No register is left for these.
%define last_subkey     qword [rsp]
%define blocks          qword [rsp + 8]
%define chains          qword [rsp + 16]
%assign SPILLS          24

; The MAC between blocks, and the registers that are then free.
%define mac             eax, ebx, ecx, ebp
%define chain           r10
%define frame           r11
%define free            r10d, r11d, r12d, r13d, r14d, r15d

RENAME m, mac, free

SUBROUTINE begin_mac_block
    EACH_WORD xor, mac_input, words(m)
    ENCRYPT_HALF m, 0
END_SUBROUTINE

SUBROUTINE end_mac_block
    ENCRYPT_HALF m, 1
    SETTLE  m, mac, free
    add     mac_input, BLOCK
END_SUBROUTINE

%assign ROUNDS_A_BLOCK SERPENT_ROUNDS / BATCH

; The MAC's share of the work beside round %1: half a block, or nothing.
%macro ADVANCE_MAC_OF_INPUT 1
    %if %1 % ROUNDS_A_BLOCK == 0
        call    begin_mac_block
    %elif %1 % ROUNDS_A_BLOCK == ROUNDS_A_BLOCK / 2
        call    end_mac_block
    %endif
%endmacro

%macro ADVANCE_MAC_OF_OUTPUT 1          ; the first batch has none before it
    cmp     mac_input, output
    je      %%none
    ADVANCE_MAC_OF_INPUT %1
%%none:
%endmacro

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
; `blocks` is a positive multiple of BATCH.
%macro SHADOWED 3                       ; name, CBC or CTR, and the MAC's text: INPUT or OUTPUT
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
    LOCALS  SPILLS + VECTOR + %{2}_FRAME
    %ifidn %2, CTR
        add next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
    %endif
    mov     last_subkey, next_subkey
    mov     blocks, arg4
    mov     chains, arg5
    EACH_WORD mov, arg5 + BLOCK, mac
    %ifidn %3, OUTPUT
        mov mac_input, output
    %else
        mov mac_input, input
    %endif
.batch:
    %ifidn %2, CTR
        mov     chain, chains
        FETCH_BATCH CTR
        sub     next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
        WORD_ROUNDS ENCRYPT, last_subkey, ADVANCE_MAC_OF_%3
    %else                               ; the rounds leave no register for the frame, so CBC waits
        FETCH_BATCH ECB
        add     next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
        WORD_ROUNDS DECRYPT, last_subkey, ADVANCE_MAC_OF_%3
        mov     chain, chains
        lea     frame, [rsp + SPILLS + VECTOR]
        and     frame, -VECTOR
        CBC_BEGIN_BATCH
    %endif
    DELIVER_BATCH %2
    NEXT_BATCH BATCH, .batch
    WIPE    %{2}_FRAME

    %ifidn %3, OUTPUT
    .last_blocks:
        call    begin_mac_block
        call    end_mac_block
        cmp     mac_input, output
        jne     .last_blocks
    %endif
    mov     chain, chains
    STORE_WORDS chain + BLOCK, mac
END_FUNCTION
%endmacro

%macro SHADOWED_MODES 1                 ; the prefix
    SHADOWED %{1}_decrypt_and_mac,      CBC, OUTPUT
    SHADOWED %{1}_ctr_and_mac_output,   CTR, OUTPUT
    SHADOWED %{1}_ctr_and_mac_input,    CTR, INPUT
%endmacro
