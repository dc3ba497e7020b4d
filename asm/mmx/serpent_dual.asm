; CBC encryption and CBC-MAC in one pass, as section 6 of the Serpent proposal suggests: the low
; half of each MMX register carries the cipher's stream, and the high half the MAC's.
;
; Pairing the two keys' subkeys in a table, and wiping it afterwards, costs what five blocks gain
; from it. So a long call builds one on the stack, and a short call unpacks each word as it goes.
; Either loop fits the Pentium MMX's 16 KiB of code cache.
;
; For the Pentium MMX, II and III: it uses the original MMX instructions only. The rounds are in
; serpent/scalar/mmx.inc.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/pairs.inc"
%include "serpent/scalar/mmx.inc"
%include "serpent/scalar/rounds.inc"
%include "serpent/schedule.inc"

%assign PAIR_FROM 6                     ; blocks

%define schedule        eax
%define high_schedule   edx
%define output          edi
%define input           esi
%define blocks          ecx
%define chains          ebx

; XORs the two words at %3 into both halves of %1 and of %2.
%macro ADD_PLAINTEXT 3
    movq t0, [%3]
    PAIR {movq t1, t0},         {punpckldq t0, t0}
    PAIR {pxor %1, t0},         {punpckhdq t1, t1}
    pxor %2, t1
%endmacro

; The loop over the blocks, once for each way to the subkeys.
%macro MMX_DUAL_LOOP 0
    mov     output, arg2
    mov     input, arg3
    mov     chains, arg5
%%block:
    LOAD_TWO_BLOCKS chains, chains + BLOCK
    ADD_PLAINTEXT w0, w1, input
    ADD_PLAINTEXT w2, w3, input + 8
    SCALAR_ENCRYPT
    STORE_TWO_BLOCKS chains, chains + BLOCK
    movq    [output], w0
    movq    [output + 8], w2
    NEXT_BATCH 1, %%block
%endmacro

; void name(const struct serpent_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t chains[32], const struct serpent_schedule *mac_schedule)
; `blocks` is positive. `chains` is the IV and then the MAC, and is left ready for the next call.
FUNCTION moray_serpent_mmx_encrypt_and_mac, ebx, esi, edi
    ALIGNED_FRAME PAIRED_SCHEDULE
    mov     schedule, arg1
    mov     high_schedule, arg6
    mov     blocks, arg4
    cmp     blocks, PAIR_FROM
    jae     .long_call
    MMX_DUAL_LOOP
    jmp     .done

.long_call:
    mov     edi, esp
    PAIR_SUBKEYS edi, schedule, high_schedule, esi
    mov     schedule, esp               ; an address from esp is a byte longer, and decodes alone
    %define PAIRED
    MMX_DUAL_LOOP

    pxor    mm0, mm0
    mov     ecx, (SERPENT_ROUNDS + 1) / 3
.wipe:
    %assign n 0
    %rep 3 * PAIRED_SUBKEY / 8
        movq    [schedule + 8 * n], mm0
        %assign n n + 1
    %endrep
    add     schedule, 3 * PAIRED_SUBKEY
    dec     ecx
    jnz     .wipe
.done:
    LEAVE_MMX
END_FUNCTION
