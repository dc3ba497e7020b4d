; A round of sliced/rounds.inc for two or four sets, with VBMI.
;
; The S-boxes want the units that permute, MDS wants those that shift, and a CPU looks only a few
; dozen instructions ahead. So a round is cut into nine steps, which the sets take in turn, half of
; them a step behind. At any moment there is then work for every unit, from several chains.
; Interleaving the sets by the instruction is slower on Zen 4, and a search through orders within
; the steps found nothing beyond the noise.
;
; Operations for one set: 8 to split, 16 for the S-boxes, 11 for MDS, 8 to join and 16 on words.
;
; Needs:   VECTOR, which is 64; BATCH
; Defines: STAGGERED_ROUND

%ifndef TWOFISH_SLICED_STAGGERED_INC
%define TWOFISH_SLICED_STAGGERED_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/sliced/vbmi.inc"
%include "twofish/sliced/rounds.inc"
%include "twofish/sliced/sets.inc"

%assign STEPS 9

; Indices for vpermi2b, which bring the bytes for two S-boxes from a quad's two words. In each
; lane, the first S-box's fill the lower half. The second word is due a left rotation by 8.
%macro BYTES_FOR_SBOXES 2
    %assign %%lane 0
    %rep LANES
        %assign %%box %1
        %rep 2
            %assign %%even %%lane + %%box
            %assign %%odd  %%lane + (%%box + 3) % 4 + VECTOR
            db  %%even, %%even + 4, %%even + 8, %%even + 12
            db  %%odd, %%odd + 4, %%odd + 8, %%odd + 12
            %assign %%box %2
        %endrep
        %assign %%lane %%lane + 16
    %endrep
%endmacro

CONSTANTS
align VECTOR, db 0
bytes_for_sboxes:
    BYTES_FOR_SBOXES 0, 1
    BYTES_FOR_SBOXES 2, 3

%define for_sboxes_0_1 t6
%define for_sboxes_2_3 t7

%macro PICK_BYTES 4                     ; out, indices, and a quad's two words
    vmovdqa     %1, %2
    vpermi2b    %1, %3, %4
%endmacro

; Four operations fewer than SPLIT_INTO_PLANES, but a longer wait, which one set alone cannot fill.
%macro PERMUTE_INTO_PLANES 4
    PICK_BYTES  t0, for_sboxes_0_1, %1, %2
    PICK_BYTES  t1, for_sboxes_0_1, %3, %4
    PICK_BYTES  t2, for_sboxes_2_3, %1, %2
    PICK_BYTES  t3, for_sboxes_2_3, %3, %4
    vpunpcklqdq %1, t0, t1
    vpunpckhqdq %2, t0, t1
    vpunpcklqdq %3, t2, t3
    vpunpckhqdq %4, t2, t3
%endmacro

; Does nothing for a step outside the round.
%macro STEP_OF_SET 2                    ; the set, and its step
    %if %2 == 0
        ON_REGISTERS %1, PERMUTE_INTO_PLANES
    %elif %2 == 1
        PERMUTE_PLANE %1, 0
    %elif %2 == 2
        PERMUTE_PLANE %1, 2
    %elif %2 == 3
        PERMUTE_PLANE %1, 3
    %elif %2 == 4
        PERMUTE_PLANE %1, 1
    %elif %2 == 5
        ON_REGISTERS %1, MULTIPLY_PLANES
    %elif %2 == 6
        ON_REGISTERS %1, JOIN_INTO_WORDS
    %elif %2 == 7
        FEISTEL (2 * %1), [subkeys]{1to16}, [subkeys + 4]{1to16}
    %elif %2 == 8
        FEISTEL (2 * %1 + 1), [subkeys]{1to16}, [subkeys + 4]{1to16}
    %endif
%endmacro

%macro STAGGERED_ROUND 0
    vmovdqa for_sboxes_0_1, constant(bytes_for_sboxes)
    vmovdqa for_sboxes_2_3, constant(bytes_for_sboxes + VECTOR)
    %assign %%time 0
    %rep STEPS + 1
        %assign %%set 0
        %rep SETS
            STEP_OF_SET %[%%set], %%time - 2 * %%set / SETS
            %assign %%set %%set + 1
        %endrep
        %assign %%time %%time + 1
    %endrep
%endmacro

%endif
