; The rounds and modes of the Twofish kernels that take a few blocks, on SSSE3 or AVX2.
;
; A vector holds one word of each block of a batch, up to four in each lane. A batch need not be
; full, so an entry point accepts any number. The halves of the blocks live in the frame, and the
; one that a round has just changed passes to the next in a and b.
;
; Needs:   VECTOR; BATCH; SUBKEYS, their offset in the schedule; KEY_FRAME, the bytes that the
;          kernel wants at narrow.key
; Defines: NARROW_ECB, NARROW_CBC_ENCRYPT
;
; Hooks:
;   BOTH_G      replaces a by g(a) and b by g(b <<< 8), and may clobber v2 to v7

%ifndef TWOFISH_NARROW_ROUNDS_INC
%define TWOFISH_NARROW_ROUNDS_INC

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/vector.inc"
%include "twofish/direction.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/schedules.inc"

; Rounds -------------------------------------------------------------------------------------------

; Takes F's two words in %1 and %2, and leaves there the new values of the words at %3 and %4. The
; first is rotated after its XOR, and the second before.
%macro CHANGE_WORDS 4
    vmovdqa     v2, %4
    ROTATE_WORDS v2, 1
    vpxor       %1, %1, %3
    vpxor       %2, %2, v2
    ROTATE_WORDS %1, 31
%endmacro

%macro NARROW_ROUND 1                   ; the half that changes
    BOTH_G
    BROADCAST_WORD v2, [subkeys]
    BROADCAST_WORD v3, [subkeys + 4]
    add         subkeys, SUBKEY_STEP
    vpaddd      v2, v2, b
    vpaddd      v3, v3, a
    vpaddd      b, b, b
    vpaddd      a, a, v2
    vpaddd      b, b, v3
    %if direction == ENCRYPTING
        CHANGE_WORDS a, b, [frame + %1], [frame + %1 + VECTOR]
    %else
        CHANGE_WORDS b, a, [frame + %1 + VECTOR], [frame + %1]
    %endif
    vmovdqa     [frame + %1], a
    vmovdqa     [frame + %1 + VECTOR], b
%endmacro

; Takes the four words in v0 to v3, and leaves them in v2, v3, v0 and v1.
%macro NARROW_ROUNDS 0
    EACH_OF_FOUR PUT_IN_FRAME, v0, v1, v2, v3
    lea         subkeys, [schedule + SUBKEYS + round_subkey(round_after(0), 0)]
    mov         count, TWOFISH_ROUNDS / 2
%%two_rounds:
    NARROW_ROUND narrow.right
    NARROW_ROUND narrow.left
    dec         count
    jnz         %%two_rounds
    GET_FROM_FRAME v2, 2
    GET_FROM_FRAME v3, 3
%endmacro

; Modes --------------------------------------------------------------------------------------------

%macro WHITEN_BLOCKS 2-5                ; the subkeys' offset, and vectors of blocks. Clobbers v4.
    BROADCAST_LANE v4, [schedule + SUBKEYS + %1]
    %rep %0 - 1
        %rotate 1
        vpxor   %1, %1, v4
    %endrep
%endmacro

; A batch that is not full repeats its last block, so it loads and stores without a branch. Vector n
; has block n. A second lane has block n + 4 or, in a batch of four blocks or fewer, block n again.
%define last_block subkeys              ; its offset

%macro FIND_LAST_BLOCK 0
    mov         last_block, BATCH
    cmp         last_block, blocks
    cmova       last_block, blocks
    dec         last_block
    shl         last_block, 4
%endmacro

%macro FIND_BLOCK 2                     ; of vector %1 and lane %2. Leaves its offset in `count`.
    %if %2 == 0
        mov     ecx, %1 * BLOCK
    %else
        mov     count, last_block
        and     ecx, 4 * BLOCK
        add     ecx, %1 * BLOCK
    %endif
    cmp         count, last_block
    cmova       count, last_block
%endmacro

%macro READ_BLOCKS 2                    ; a vector, and its number
    FIND_BLOCK  %2, 0
    vmovdqu     lane0(%1), [input + count]
    %if LANES == 2
        FIND_BLOCK %2, 1
        vinserti128 %1, %1, [input + count], 1
    %endif
%endmacro

%macro WRITE_BLOCKS 2
    %if %2 < BATCH
        FIND_BLOCK %2, 0
        vmovdqu [output + count], lane0(%1)
    %endif
    %if LANES == 2
        FIND_BLOCK %2, 1
        vextracti128 [output + count], %1, 1
    %endif
%endmacro

; As NEXT_BATCH, but fewer than %1 blocks may be left.
%macro STEP_PAST 2
    add         input, %1 * BLOCK
    add         output, %1 * BLOCK
    mov         count, %1
    sub         blocks, count
    ja          %2
%endmacro

%macro OPEN_NARROW_MODE 2               ; the name, the direction
    %assign direction %2
    OPEN_NARROW %1, KEY_FRAME
    mov         schedule, arg1
    mov         output, arg2
    mov         input, arg3
    %if POINTER == 8
        mov     blocks, arg4
    %endif
    LOAD_CONSTANTS
%endmacro

; An entry point may name a macro to run once a call. That may fill KEY_FRAME, point `schedule`
; elsewhere, and clobber count, subkeys and v0 to v7.
%macro NARROW_ECB 2-3                   ; the name, the direction, and such a macro
    OPEN_NARROW_MODE %1, %2
    %3
.batch:
    FIND_LAST_BLOCK
    EACH_OF_FOUR READ_BLOCKS, v0, v1, v2, v3
    WHITEN_BLOCKS first_whitening, v0, v1, v2, v3
    TRANSPOSE_WORDS v0, v1, v2, v3, v4, v5, v6, v7
    NARROW_ROUNDS
    TRANSPOSE_WORDS v2, v3, v0, v1, v4, v5, v6, v7
    WHITEN_BLOCKS last_whitening, v2, v3, v0, v1
    FIND_LAST_BLOCK
    EACH_OF_FOUR WRITE_BLOCKS, v2, v3, v0, v1
    STEP_PAST   BATCH, .batch
    CLOSE_NARROW
%endmacro

; The block takes the first place of a batch, and the chain stays in v2.
%macro NARROW_CBC_ENCRYPT 1-2           ; the name, and such a macro
    OPEN_NARROW_MODE %1, ENCRYPTING
    %2
    mov         count, arg5
    BROADCAST_LANE v2, [count]
.block:
    BROADCAST_LANE v0, [input]
    WHITEN_BLOCKS first_whitening, v0
    vpxor       v0, v0, v2
    vpshufd     v1, v0, 1
    vpshufd     v2, v0, 2
    vpshufd     v3, v0, 3
    NARROW_ROUNDS
    vpunpckldq  v2, v2, v3
    vpunpckldq  v0, v0, v1
    vpunpcklqdq v2, v2, v0
    WHITEN_BLOCKS last_whitening, v2
    vmovdqu     [output], xmm2
    STEP_PAST   1, .block
    mov         count, arg5
    vmovdqu     [count], xmm2
    CLOSE_NARROW
%endmacro

%endif
