; CBC and CFB decryption, as modes of modes/wide.inc. Each block needs the ciphertext block before
; it. Delivering last to first means that, in place, that block is read before it is lost.
;
; Needs:   VECTOR; BATCH and the registers of modes/wide.inc
; Defines: the modes CBC and CFB

%ifndef MODES_CBC_INC
%define MODES_CBC_INC

%include "include/batch.inc"
%include "include/vector.inc"
%include "modes/ecb.inc"
%include "modes/ragged.inc"

%assign CBC_FRAME   2 * VECTOR          ; the IV, and then the first vector of ciphertext
%assign CBC_RAGGED  1
%define CBC_FETCH   ECB_FETCH

%macro CBC_BEGIN_BATCH 0
    vmovdqu     lane0(mode0), [chain]
    MODE_LOAD   mode1, 0, input
    %if ragged
        imul    rax, blocks, BLOCK
        vmovdqu lane0(mode2), [input + rax - BLOCK]
    %else
        vmovdqu lane0(mode2), [input + (BATCH - 1) * BLOCK]
    %endif
    vmovdqa     [mode_frame], lane0(mode0)
    vmovdqu     [mode_frame + BLOCK], mode1
    vmovdqu     [chain], lane0(mode2)
%endmacro

%macro CBC_DELIVER 2
    %if %2 > 0
        MODE_XOR_AND_STORE %1, %2, input + %2 - BLOCK
    %elif ragged
        MODE_XOR_AND_STORE %1, %2, mode_frame
    %else                               ; the frame is aligned, so SSE needs no load
        vpxor   %1, %1, [mode_frame]
        MODE_STORE %1, %2
    %endif
%endmacro

; In CFB, the cipher takes the blocks that CBC would add afterwards.

%assign CFB_FRAME   CBC_FRAME
%assign CFB_RAGGED  1
%define CFB_BEGIN_BATCH CBC_BEGIN_BATCH

%macro CFB_FETCH 2
    %if %2 > 0
        MODE_LOAD %1, %2, input + %2 - BLOCK
    %else
        vmovdqa %1, [mode_frame]
    %endif
%endmacro

%macro CFB_DELIVER 2
    MODE_XOR_AND_STORE %1, %2, input + %2
%endmacro

%endif
