; Twofish CBC decryption and CTR in the shadow of CBC-MAC.
;
; The MAC is one chain on general registers, and leaves the vector units idle. So while it works
; through 32 blocks, a batch of 32 goes through the rounds of twofish/sliced/rounds.inc: an eighth of a
; sliced round for each quarter of a block. A MAC of the output runs a batch behind. The including
; file sets VECTOR, HAS_GFNI and HAS_VBMI, and then uses SHADOWED_MODES.
;
; Leaks: the MAC's table addresses depend on its key and the data, and show in the cache.

%include "include/abi.inc"
%include "include/batch.inc"
%include "twofish/scalar/round_64.inc"

; Takes the MAC, which is in c, d, a and b, four rounds on. The first quarter starts on the block at
; rbp.
%macro QUARTER 1
SUBROUTINE mac_quarter_%1
    %if %1 == 0
        CHAIN   rbp
    %endif
    ROUND   4 * %1, a, b, c, d
    ROUND   4 * %1 + 1, c, d, a, b
    ROUND   4 * %1 + 2, a, b, c, d
    ROUND   4 * %1 + 3, c, d, a, b
    %if %1 == 3
        WHITEN  last_whitening, c, d, a, b
    %endif
END_SUBROUTINE
%endmacro

%assign direction ENCRYPTING
QUARTER 0
QUARTER 1
QUARTER 2
QUARTER 3
%xdefine mac_schedule schedule

%assign BATCH 32
%include "twofish/sliced/rounds.inc"

; The MAC leaves four registers alone. The others are loaded when they are needed.
%define frame       r12
%define schedule    r13
%define half        r14
%define subkeys     r15
%define scratch     rsi
%define output      rdi
%define input       rsi
%define chain       r8
%define blocks      r15                 ; of the last batch, once the rounds are over

struc kept, CORE_FRAME + CBC_FRAME
    .output:    resq 1
    .input:     resq 1
    .blocks:    resq 1
    .chains:    resq 1
    .mac_input: resq 1                  ; the block that the MAC has yet to finish
    .unwritten: resq 1                  ; where a MAC of the output must wait; otherwise 0
    .end:
endstruc

%assign quarter 0

; Runs the next quarter, unless its block is still to be written.
%macro BETWEEN_STEPS 0
    mov     rbp, [frame + kept.mac_input]
    cmp     rbp, [frame + kept.unwritten]
    je      %%none
    call    mac_quarter_%[quarter]
    %if quarter == 3
        add qword [frame + kept.mac_input], BLOCK
    %endif
%%none:
    %assign quarter (quarter + 1) % 4
%endmacro

ENCRYPT_CORE encrypt_and_mac_core
DECRYPT_CORE decrypt_and_mac_core

; void name(const void *sliced, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chain_and_tag[32], const struct twofish_schedule *mac_schedule)
; `blocks` is a positive multiple of BATCH.
%macro SHADOWED 4                       ; name, mode, core, and the MAC's text: INPUT or OUTPUT
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
    LOCALS  kept.end + VECTOR
    lea     frame, [rsp + VECTOR]
    and     frame, -VECTOR
    mov     schedule, arg1
    mov     [frame + kept.output], arg2
    mov     [frame + kept.input], arg3
    mov     [frame + kept.blocks], arg4
    mov     [frame + kept.chains], arg5
    %ifidn %4, OUTPUT
        mov [frame + kept.mac_input], arg2
        mov [frame + kept.unwritten], arg2
    %else
        mov [frame + kept.mac_input], arg3
        mov qword [frame + kept.unwritten], 0
    %endif
    mov     mac_schedule, arg6
    EACH_WORD mov, arg5 + BLOCK, c, d, a, b
.batch:
    mov     input, [frame + kept.input]
    mov     chain, [frame + kept.chains]
    FETCH_BATCH %2
    call    %3
    mov     input, [frame + kept.input]
    mov     output, [frame + kept.output]
    DELIVER_BATCH %2
    add     qword [frame + kept.input], BATCH * BLOCK
    add     qword [frame + kept.output], BATCH * BLOCK
    %ifidn %4, OUTPUT
        add qword [frame + kept.unwritten], BATCH * BLOCK
    %endif
    sub     qword [frame + kept.blocks], BATCH
    jnz     .batch
    WIPE    CORE_FRAME + %{2}_FRAME

    %ifidn %4, OUTPUT
        mov blocks, BATCH
    .last_blocks:
        %rep 4
            BETWEEN_STEPS
        %endrep
        dec blocks
        jnz .last_blocks
    %endif
    mov     chain, [frame + kept.chains]
    STORE_WORDS chain + BLOCK, c, d, a, b
END_FUNCTION
%endmacro

%macro SHADOWED_MODES 1                 ; the prefix
    SHADOWED %{1}_decrypt_and_mac,      CBC, decrypt_and_mac_core, OUTPUT
    SHADOWED %{1}_ctr_and_mac_output,   CTR, encrypt_and_mac_core, OUTPUT
    SHADOWED %{1}_ctr_and_mac_input,    CTR, encrypt_and_mac_core, INPUT
%endmacro
