; XTS, as two modes of modes/wide.inc. A vector holds LANES consecutive masks, each the one before
; times x in GF(2^128).
;
; XTS runs within one unit. SECTORS runs over units of 512 bytes, several to a batch. Its `chain`
; has the first mask of each, and is only read.

%define xts_masks   mode0
%define xts_spilled mode2               ; the bits that a shift pushed out of each half
%define xts_reduced mode3

%assign XTS_FRAME BATCH * BLOCK         ; the batch's masks

%if LANES == 1

CONSTANTS
carries:
    dq  0x87, 1

%macro XTS_BEGIN_BATCH 0
    movdqu      xts_masks, [chain]
%endmacro

%macro XTS_NEXT_MASKS 0
    pshufd      xts_spilled, xts_masks, 0x13    ; each half's top word, low in the other half
    psrad       xts_spilled, 31
    pand        xts_spilled, constant(carries)
    paddq       xts_masks, xts_masks
    pxor        xts_masks, xts_spilled
%endmacro

%else

CONSTANTS
align VECTOR, db 0
lane_numbers:
    %assign n 0
    %rep 2 * LANES
        dq  n, n
        %assign n n + 1
    %endrep
lane_numbers_from_64:
    %assign n 64
    %rep 2 * LANES
        dq  n, n
        %assign n n - 1
    %endrep

; Shifts each half of %1 left by its lane's number, for vector %2 of a unit.
%macro SHIFT_BY_LANE 2
    vpsrlvq     xts_spilled, %1, constant(lane_numbers_from_64 + %2 * VECTOR)
    vpsllvq     %1, %1, constant(lane_numbers + %2 * VECTOR)
%endmacro

%if LANES == 2

%define xts_table mode1

times_0x87:                             ; the reduction of the bits that leave the top
    EACH_LANE dd 0, 0x87, 0x87 << 1, 0x87 ^ 0x87 << 1

; Puts the spilled bits back: the lower half's into the upper, and the upper's, reduced, below.
%macro XTS_CARRY 0
    vpermilps   xts_reduced, xts_table, xts_spilled
    vpalignr    xts_spilled, xts_spilled, xts_reduced, 8
    vpxor       xts_masks, xts_masks, xts_spilled
%endmacro

%macro XTS_BEGIN_BATCH 0
    vmovdqa     xts_table, constant(times_0x87)
    BROADCAST_LANE xts_masks, [chain]
    SHIFT_BY_LANE xts_masks, 0
    XTS_CARRY
%endmacro

%macro XTS_NEXT_MASKS 0
    vpsrlq      xts_spilled, xts_masks, 64 - LANES
    vpsllq      xts_masks, xts_masks, LANES
    XTS_CARRY
%endmacro

%else

; The rounds are so quick here that one chain of multiplications would hold a batch up. So even and
; odd vectors have a chain each. Its step is x^8, which moves whole bytes.
%define xts_waiting mode1               ; the masks after xts_masks

; The masks in %1 have been rotated, and xts_spilled has the bits that went round. Those stand for
; multiples of x^128 = x^7 + x^2 + x + 1, and this adds the first three terms.
%macro REDUCE 1
    vpsllq      xts_reduced, xts_spilled, 7
    vpaddq      xts_spilled, xts_spilled, xts_spilled
    vpternlogd  xts_reduced, xts_spilled, %1, 0x96
    vpaddq      xts_spilled, xts_spilled, xts_spilled
    vpxor       %1, xts_reduced, xts_spilled
%endmacro

%macro FIRST_MASKS 3                    ; out, the vector's number, and the unit's first mask
    BROADCAST_LANE %1, %3
    SHIFT_BY_LANE %1, %2
    vpalignr    xts_reduced, xts_spilled, xts_spilled, 8
    vpsrldq     xts_spilled, xts_spilled, 8
    vpxor       %1, %1, xts_reduced
    REDUCE      %1
%endmacro

%macro BEGIN_UNIT 1                     ; its first mask
    FIRST_MASKS xts_masks, 0, %1
    FIRST_MASKS xts_waiting, 1, %1
%endmacro

%macro XTS_BEGIN_BATCH 0
    BEGIN_UNIT  [chain]
%endmacro

%macro CHANGE_CHAINS 0
    %xdefine %%next xts_waiting
    %xdefine xts_waiting xts_masks
    %xdefine xts_masks %%next
%endmacro

%macro XTS_NEXT_MASKS 0
    vpsrldq     xts_spilled, xts_masks, 15
    vpalignr    xts_masks, xts_masks, xts_masks, 15
    REDUCE      xts_masks
    CHANGE_CHAINS
%endmacro

%endif
%endif

%macro MASK_INPUT 2
    vmovdqa     [mode_frame + %2], xts_masks
    vmovdqu     %1, [input + %2]
    vpxor       %1, %1, xts_masks
%endmacro

%macro XTS_FETCH 2
    MASK_INPUT  %1, %2
    XTS_NEXT_MASKS
    %if %2 == BATCH * BLOCK - VECTOR
        vmovdqu [chain], lane0(xts_masks)
    %endif
%endmacro

%macro XTS_DELIVER 2
    vpxor       %1, %1, [mode_frame + %2]
    vmovdqu     [output + %2], %1
%endmacro

; Small sectors, with AVX-512 ----------------------------------------------------------------------

%assign SECTOR 512

%assign SECTORS_FRAME XTS_FRAME
%define SECTORS_IN_WHOLE_BATCHES
%define SECTORS_BEGIN_BATCH
%define SECTORS_DELIVER XTS_DELIVER

%macro SECTORS_FETCH 2
    %if (%2) % SECTOR == 0
        BEGIN_UNIT [chain]
        add     chain, BLOCK
    %endif
    MASK_INPUT  %1, %2
    %if (%2) % SECTOR < SECTOR - 2 * VECTOR
        XTS_NEXT_MASKS
    %else
        CHANGE_CHAINS
    %endif
%endmacro
