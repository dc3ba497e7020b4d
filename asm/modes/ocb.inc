; The cipher's part of OCB, as two modes of modes/wide.inc, for AVX-512 and batches of whole spans.
;
; In every span of 64 blocks, the offsets lie at the same distances from the span's base, which is
; the offset before it. So an offset is two loads, and nothing is kept in the frame. `chain` points
; into a moray_ocb_spans: at the sums, with the distances after them and the bases before.
;
; Needs:   VECTOR; BATCH and the registers of modes/wide.inc
; Defines: the modes SEAL and OPEN

%ifndef MODES_OCB_INC
%define MODES_OCB_INC

%include "include/batch.inc"
%include "include/vector.inc"
%include "modes/ecb.inc"

%assign SPAN            64 * BLOCK
%assign OCB_SUMS        0
%assign OCB_DISTANCES   VECTOR

%define ocb_base    mode0
%define ocb_sums    mode1
%define ocb_bases   chain + rax - BLOCK ; the batch's first

%assign SEAL_FRAME 0
%assign OPEN_FRAME 0
%assign SEAL_RAGGED 0
%assign OPEN_RAGGED 0
%define SEAL_BEGIN_BATCH FIND_BASES
%define OPEN_BEGIN_BATCH FIND_BASES

; The bases end at `chain`, so the number of blocks left says where this batch's start.
%macro FIND_BASES 0
    imul        rax, blocks, -BLOCK
    sar         rax, 6
%endmacro

%macro ADD_OFFSETS 2                    ; a vector, and its place in the batch
    %assign %%base (%2) / SPAN * BLOCK
    %assign %%within (%2) % SPAN
    BROADCAST_LANE ocb_base, [ocb_bases + %%base]
    %if %%within == SPAN - VECTOR       ; the last offset is the next base
        vinserti32x4 ocb_base, ocb_base, [ocb_bases + %%base + BLOCK], 3
    %endif
    vpternlogd  %1, ocb_base, [chain + OCB_DISTANCES + %%within], 0x96
%endmacro

; Adds plaintext to the checksum. %3 and %4 are the places in the batch that come first and last.
%macro ADD_TO_SUMS 4
    %if %2 == %3
        vmovdqu ocb_sums, [chain + OCB_SUMS]
    %endif
    vpxor       ocb_sums, ocb_sums, %1
    %if %2 == %4
        vmovdqu [chain + OCB_SUMS], ocb_sums
    %endif
%endmacro

%macro SEAL_FETCH 2
    ECB_FETCH   %1, %2
    ADD_TO_SUMS %1, %2, 0, BATCH * BLOCK - VECTOR
    ADD_OFFSETS %1, %2
%endmacro

%macro SEAL_DELIVER 2
    %if %2 == BATCH * BLOCK - VECTOR
        FIND_BASES
    %endif
    ADD_OFFSETS %1, %2
    ECB_DELIVER %1, %2
%endmacro

%macro OPEN_FETCH 2
    ECB_FETCH   %1, %2
    ADD_OFFSETS %1, %2
%endmacro

%macro OPEN_DELIVER 2
    SEAL_DELIVER %1, %2
    ADD_TO_SUMS %1, %2, BATCH * BLOCK - VECTOR, 0
%endmacro

%endif
