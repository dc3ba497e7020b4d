; Helpers of the C modes, declared in c_glue/modes/slots.h: they move a block of each of many
; messages to and from their chains.
;
; These are in assembly for the reason that secrets.asm is. They use SSE2 on x86-64, and a Pentium's
; instructions on i386.
;
; Leaks: nothing. No branch or address depends on the data.

%include "include/abi.inc"
%include "include/batch.inc"
%include "modes/slots.inc"

%if POINTER == 8
    %define chain   arg1
    %define slots   arg2
    %define count   arg3
    %define at      arg4
    %define input   r8
    %define output  r9
    %assign PIECE   BLOCK               ; moved at a time
    %define piece   xmm0
    %define addend  xmm1
    %define MOVE    movups
    %define COMBINE xorps
%else
    %define chain   ebx
    %define slots   ebp
    %define count   dword arg3
    %define at      arg4
    %define input   esi
    %define output  edi
    %assign PIECE   4
    %define piece   eax
    %define addend  edx
    %define MOVE    mov
    %define COMBINE xor
%endif

; Makes a moray_move_fn:
;
;     void name(uint8_t *chains, const struct moray_slot *slots, size_t count, size_t at)
;
; Each of a positive `count` of slots has a block of `chains`. Scattering copies that to the slot's
; output, at offset `at`. Gathering XORs into it the slot's input at `at`, or after scattering, the
; block after that.
%macro MOVING_FUNCTION 3                ; name, whether it scatters, whether it gathers
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, ebp, esi, edi
        mov     chain, arg1
        mov     slots, arg2
    %endif
.next:
    %if %2
        mov     output, [slots + slot.output]
        add     output, at
    %endif
    %if %3
        mov     input, [slots + slot.input]
        add     input, at
    %endif
    %assign %%offset 0
    %rep BLOCK / PIECE
        MOVE    piece, [chain + %%offset]
        %if %2
            MOVE    [output + %%offset], piece
        %endif
        %if %3
            MOVE    addend, [input + %2 * BLOCK + %%offset]
            COMBINE piece, addend
            MOVE    [chain + %%offset], piece
        %endif
        %assign %%offset %%offset + PIECE
    %endrep
    add     chain, BLOCK
    add     slots, slot_size
    dec     count
    jnz     .next
    COMBINE piece, piece
    COMBINE addend, addend
END_FUNCTION
%endmacro

MOVING_FUNCTION moray_gather_blocks,        0, 1
MOVING_FUNCTION moray_scatter_blocks,       1, 0
MOVING_FUNCTION moray_scatter_and_gather,   1, 1

; void moray_copy_block(uint8_t out[16], const uint8_t in[16])
; `out` is clear of `in`.
FUNCTION moray_copy_block
    %if POINTER == 8
        %define to      arg1
        %define from    arg2
    %else
        %define to      ecx
        %define from    edx
        mov     to, arg1
        mov     from, arg2
    %endif
    %assign offset 0
    %rep BLOCK / PIECE
        MOVE    piece, [from + offset]
        MOVE    [to + offset], piece
        %assign offset offset + PIECE
    %endrep
    COMBINE piece, piece
END_FUNCTION
