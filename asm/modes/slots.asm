; What c_glue/modes/slots.h declares: moving a block of each of many messages to and from their chains.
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
    %define lanes   arg2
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
    %define lanes   ebp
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

; Defines void %1(uint8_t *chains, const struct moray_slot *lanes, size_t count, size_t at).
%macro MOVING_FUNCTION 3                ; name, whether it scatters, whether it gathers
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, ebp, esi, edi
        mov     chain, arg1
        mov     lanes, arg2
    %endif
.lane:
    %if %2
        mov     output, [lanes + lane.output]
        add     output, at
    %endif
    %if %3
        mov     input, [lanes + lane.input]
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
    add     lanes, lane_size
    dec     count
    jnz     .lane
    COMBINE piece, piece
    COMBINE addend, addend
END_FUNCTION
%endmacro

MOVING_FUNCTION moray_gather_blocks,        0, 1
MOVING_FUNCTION moray_scatter_blocks,       1, 0
MOVING_FUNCTION moray_scatter_and_gather,   1, 1

; void moray_copy_block(uint8_t out[16], const uint8_t in[16])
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
