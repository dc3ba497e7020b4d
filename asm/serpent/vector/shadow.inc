; CBC decryption and CTR in the shadow of CBC-MAC, on x86-64.
;
; The MAC is one chain on general registers, and leaves the vector units idle. So while it works
; through a batch of 16 or 8 blocks, a batch goes through the rounds in vectors: one or two rounds
; for each half block. That many vector instructions fit an out-of-order core's queues, so it runs
; the two side by side. Twice as many after each whole block is slower. A MAC of the output runs a
; batch behind.
;
; Leaks: nothing. No branch or address depends on key or data.
;
; Needs:   VECTOR, PARTS, an arrangement (see serpent/vector/rounds.inc), and circuits for the MAC
;          (see serpent/scalar/rounds.inc)
; Defines: PREPARE_SHADOW, IN_MAC_SHADOW, next_subkey, subkeys, STREAMS

%ifndef SERPENT_VECTOR_SHADOW_INC
%define SERPENT_VECTOR_SHADOW_INC

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/scalar.inc"
%include "modes/cbc.inc"
%include "modes/wide.inc"
%include "serpent/scalar/integer.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/scalar/transforms_64.inc"
%include "serpent/schedule.inc"
%include "serpent/vector/rounds.inc"

%define next_subkey     arg1
%define mac_input       arg5            ; the first block that the MAC has yet to take
%define subkeys         arg6            ; the MAC's
%assign STREAMS         1

; No register is left for these.
%define last_subkey     qword [rsp]
%define spilled_blocks  qword [rsp + 8]
%define chains          qword [rsp + 16]
%assign SPILLS          24

; The MAC between blocks, and the registers that are then free.
%define mac             eax, ebx, ecx, ebp
%define free            r10d, r11d, r12d, r13d, r14d, r15d

; Takes the place of PREPARE_MODES, and emits the MAC's two subroutines.
%macro PREPARE_SHADOW 0
    PREPARE_MODES
    %define blocks  spilled_blocks
    %define chain   r10
    %define frame   r11
    RENAME  mac, free

SUBROUTINE begin_mac_block
    EACH_WORD xor, mac_input, block_words
    SCALAR_ENCRYPT 0, 15
END_SUBROUTINE

SUBROUTINE end_mac_block
    SCALAR_ENCRYPT 16, 31
    SETTLE  mac, free
    add     mac_input, BLOCK
END_SUBROUTINE
%endmacro

%define ROUNDS_A_BLOCK (SERPENT_ROUNDS / BATCH)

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
; `blocks` is a positive multiple of BATCH. `chains` is the IV or counter and then the MAC, and is
; left ready for the next call.
%macro IN_MAC_SHADOW 3                  ; name, CBC or CTR, and the MAC's text: INPUT or OUTPUT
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
        VECTOR_ROUNDS ENCRYPT, last_subkey, ADVANCE_MAC_OF_%3
    %else                               ; the rounds leave no register for the frame, so CBC waits
        FETCH_BATCH ECB
        add     next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
        VECTOR_ROUNDS DECRYPT, last_subkey, ADVANCE_MAC_OF_%3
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

%endif
