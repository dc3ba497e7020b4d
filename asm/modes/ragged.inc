; How the modes of modes/wide.inc load and store, in a whole batch or in a ragged one: a last batch
; that is not full, which only x86-64 takes.
;
; In a ragged batch the core runs as ever, on zeros in place of the missing blocks. Loads and stores
; touch only the real ones, so nothing is copied to a padded buffer, and a call never costs much
; more than the next whole batch would. AVX-512 has masks for that, and the others branch on
; `blocks`, which is public, and is 1 to BATCH - 1 there.
;
; Needs:   VECTOR; from modes/wide.inc, its registers, BATCH, and `ragged`, which says which kind of
;          batch is being assembled
; Defines: MODE_LOAD, MODE_STORE, MODE_XOR_AND_STORE, RAGGED_CONSTANTS

%ifndef MODES_RAGGED_INC
%define MODES_RAGGED_INC

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/vector.inc"

%ifdef HAS_AVX512
    %assign MASKS_RAGGED 1
%else
    %assign MASKS_RAGGED 0
%endif

%define real_blocks k7                  ; a bit for each two bytes

%macro RAGGED_CONSTANTS 0
    %if MASKS_RAGGED
        CONSTANTS
        block_masks:                    ; a byte for each block
            times BATCH db 0xff
            times BATCH + 2 db 0
    %endif
%endmacro

%macro MASK_REAL_BLOCKS 1               ; of the vector at this offset
    lea         rax, [block_masks + BATCH + (%1) / BLOCK]
    sub         rax, blocks
    kmovd       real_blocks, [rax]
%endmacro

; Moves the real blocks of the vector at offset %1: to %2 from %3 if there is one, and to %4 from %5
; if there are two.
%macro MOVE_REAL_BLOCKS 5
    cmp         blocks, (%1) / BLOCK + 1
    jb          %%done
    vmovdqu     %2, %3
    %if LANES == 2
        je      %%done
        vmovdqu %4, %5
    %endif
%%done:
%endmacro

; These three take a vector and its offset in the batch. In a ragged batch they may clobber rax.

; Loads it from address %3, with zeros for missing blocks.
%macro MODE_LOAD 3
    %if !ragged
        vmovdqu %1, [%3]
    %elif MASKS_RAGGED
        MASK_REAL_BLOCKS %2
        vmovdqu16 %1{real_blocks}{z}, [%3]
    %else
        vpxor   %1, %1, %1
        MOVE_REAL_BLOCKS %2, lane0(%1), [%3], %1, [%3]
    %endif
%endmacro

; Stores it in the output.
%macro MODE_STORE 2
    %if !ragged
        vmovdqu [output + %2], %1
    %elif MASKS_RAGGED
        MASK_REAL_BLOCKS %2
        vmovdqu16 [output + %2]{real_blocks}, %1
    %else
        MOVE_REAL_BLOCKS %2, [output + %2], lane0(%1), [output + %2], %1
    %endif
%endmacro

; Adds the blocks at address %3 first. May clobber mode0.
%macro MODE_XOR_AND_STORE 3
    %if ragged
        MODE_LOAD mode0, %2, %3
        vpxor   %1, %1, mode0
    %else
        XOR_MEMORY %1, [%3], mode0
    %endif
    %if ragged && MASKS_RAGGED          ; the load has made the mask
        vmovdqu16 [output + %2]{real_blocks}, %1
    %else
        MODE_STORE %1, %2
    %endif
%endmacro

%endif
