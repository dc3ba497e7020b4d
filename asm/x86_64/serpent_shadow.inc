; CBC decryption in the shadow of CBC-MAC.
;
; The MAC is one chain on general registers, and leaves the vector units idle. So while it works
; through 16 blocks of plaintext, the next 16 are decrypted in vectors: one round for each half
; block. That many vector instructions fit an out-of-order core's queues, so it runs the two side by
; side. The including file supplies the rounds, for a batch of 16, and then uses DECRYPT_AND_MAC.
;
; Leaks: nothing. No branch or address depends on key or data.

%include "wide_modes.inc"
%include "gen/serpent_bmi.inc"
%include "serpent_scalar.inc"

%define next_subkey     arg1
%define mac_input       arg5            ; the first plaintext block that the MAC has yet to take
%define m_schedule      arg6

; No register is left for these.
%define schedule        qword [rsp]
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

; Half a block of the MAC, beside round %1. The first batch has no plaintext before it.
%macro ADVANCE_MAC 1
    cmp     mac_input, output
    je      %%none
    %if %1 % 2 == 0
        call    begin_mac_block
    %else
        call    end_mac_block
    %endif
%%none:
%endmacro

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
; `blocks` is a positive multiple of BATCH.
%macro DECRYPT_AND_MAC 1
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
    LOCALS  SPILLS + VECTOR + CBC_FRAME
    mov     schedule, arg1
    mov     blocks, arg4
    mov     chains, arg5
    EACH_WORD mov, arg5 + BLOCK, mac
    mov     mac_input, output
.batch:
    FETCH_BATCH ECB
    add     next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
    WORD_ROUNDS DECRYPT, schedule, ADVANCE_MAC
    mov     chain, chains
    lea     frame, [rsp + SPILLS + VECTOR]
    and     frame, -VECTOR
    CBC_BEGIN_BATCH
    DELIVER_BATCH CBC
    NEXT_BATCH BATCH, .batch
    WIPE    CBC_FRAME

.last_blocks:
    call    begin_mac_block
    call    end_mac_block
    cmp     mac_input, output
    jne     .last_blocks
    mov     chain, chains
    STORE_WORDS chain + BLOCK, mac
END_FUNCTION
%endmacro
