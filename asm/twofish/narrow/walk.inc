; Twofish's function h with no S-box in memory: pshufb walks through the 4-bit tables of each q.
;
; A q is two stages, each a linear mix of a byte's nibbles and then a table for either. The mix is
; folded into the tables before it, so a byte travels already mixed, as the nibbles u and v, and key
; bytes are mixed to match. v is kept rotated by a bit. The mix of a and b is then a ^ b and
; twisted(a) ^ b, so one look-up of b serves both.
;
; The first stage yields the two nibbles apart, which saves splitting them. The second yields a
; whole byte, which halves the work of keying and moving it.
;
; One pshufb has one table, but at every step two columns go through q0 and two through q1. So p
; always holds the first two, and q the others. Between steps they trade a column: one unpack each.
;
; Operations a round: 26 for each layer (a key has two to four), 16 before them, 41 for the last q
; and MDS, and 13 on words. About half are shuffles.
;
; Needs:   VECTOR; WALK_SUBROUTINE before the first entry point
; Defines: WALK_SUBROUTINE, both_h, BOTH_G, PREPARE_WALK, SPREAD_WALK_KEYS, MIX_NIBBLES, walk,
;          p_all, p_u, p_v, q_v, COLUMNS_0 to COLUMNS_3, LAST_COLUMNS

%ifndef TWOFISH_NARROW_WALK_INC
%define TWOFISH_NARROW_WALK_INC

%include "gen/twofish_nibbles.inc"
%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/narrow/columns.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/schedules.inc"

; The columns in p and in q at each layer, and at the last q. Those bound for p come first in each.
%define COLUMNS_3    2, 1, 3, 0
%define COLUMNS_2    2, 3, 0, 1
%define COLUMNS_1    0, 2, 1, 3
%define COLUMNS_0    1, 0, 3, 2
%define LAST_COLUMNS 1, 3, 0, 2

; Shuffles that spread a word of each of two lists over columns %1 to %4.
%macro KEY_SPREADING 4
    %rep 2
        %rep LANES
            %assign %%low  8 * (layer % 2) + %1
            %assign %%high 8 * (layer % 2) + %2
            times 4 db %%low
            times 4 db %%low + 4
            times 4 db %%high
            times 4 db %%high + 4
        %endrep
        %rotate 2
    %endrep
%endmacro

CONSTANTS
align VECTOR, db 0
    NIBBLE_TABLES LANES
low_nibbles:
    times VECTOR db 0x0f
gatherings:                             ; for a key of two, three and four layers
    GATHERING   COLUMNS_1
    GATHERING   COLUMNS_2
    GATHERING   COLUMNS_3
spreadings:
    %assign layer 0
    %rep 4
        KEY_SPREADING COLUMNS_%[layer]
        %assign layer layer + 1
    %endrep

struc walk, narrow.key
    .keys:      resb 4 * 2 * VECTOR     ; for p and q at each layer
    .gathering: resb 2 * VECTOR
    .layers:    resb VECTOR
endstruc

; The nibbles before a q's first stage, and before its second.
%define p_u v0
%define q_u v1
%define p_v v2
%define q_v v3
%define p_s v4
%define p_t v5
%define q_s v6
%define q_t v7
%define p_all p_u, p_v, p_s, p_t
%define q_all q_u, q_v, q_s, q_t

; One q. Each macro's first four parameters are u, v, s and t. -------------------------------------

%macro SPLIT_NIBBLES 4                  ; the bytes in v into u and v
    vpand       %1, %2, constant(low_nibbles)
    vpsrlw      %2, %2, 4
    vpand       %2, %2, constant(low_nibbles)
%endmacro

%macro MIX_NIBBLES 4                    ; plain bytes in v into u and v
    SPLIT_NIBBLES %{1:4}
    LOOK_UP     %3, twisted, %2
    vpxor       %4, %1, %2
    vpxor       %2, %1, %3
    vmovdqa     %1, %4
%endmacro

%macro FIRST_STAGE 5                    ; u and v into s and t, by q0 or q1
    LOOK_UP     %3, %5_s_of_u, %1
    LOOK_UP     %4, %5_t_of_u, %1
    LOOK_UP     %1, %5_both_of_v, %2
    vpxor       %3, %3, %1
    vpxor       %4, %4, %1
%endmacro

;   %1      out     the bytes
;   %2      clobbered; may be %3
;   %3, %4  in      s and t
;   %5      the form: q0_mixed, q1_times_ef and so on
;   %6      a key to add, if any
%macro SECOND_STAGE 5-6
    LOOK_UP     %1, %5_of_s, %3
    %if %0 == 6
        vpxor   %1, %1, %6
    %endif
    LOOK_UP     %2, %5_of_t, %4
    vpxor       %1, %1, %2
%endmacro

; The function h -----------------------------------------------------------------------------------

; Makes the frame's keys and gathering for `count` layers. p_v holds words 0 and 1 of two lists, and
; q_v words 2 and 3: each word of a's list, and then that of b's.
%macro SPREAD_WALK_KEYS 0
    MIX_NIBBLES p_all
    MIX_NIBBLES q_all
    vpsllw      p_v, p_v, 4
    vpsllw      q_v, q_v, 4
    vpor        v0, p_u, p_v
    vpor        v1, q_u, q_v
    %assign %%n 0
    %rep 8
        %assign %%words %%n / 4
        vpshufb v2, v%[%%words], constant(spreadings + %%n * VECTOR)
        vmovdqa [frame + walk.keys + %%n * VECTOR], v2
        %assign %%n %%n + 1
    %endrep
    mov         [frame + walk.layers], ecx
    imul        ecx, 2 * VECTOR
    lea         subkeys, constant(gatherings)
    vmovdqa     v0, [subkeys + count - 4 * VECTOR]
    vmovdqa     v1, [subkeys + count - 3 * VECTOR]
    vmovdqa     [frame + walk.gathering], v0
    vmovdqa     [frame + walk.gathering + VECTOR], v1
%endmacro

; Spreads S from a twofish_ct, for g.
%macro PREPARE_WALK 0
    BROADCAST_LANE v0, [schedule + twofish_ct.sbox_key]
    vpunpckldq  p_v, v0, v0
    vpunpckhdq  q_v, v0, v0
    mov         ecx, [schedule + twofish_ct.layers]
    SPREAD_WALK_KEYS
%endmacro

;   %1      the layer
;   %2, %3  the order in which p_u and q_u give their low columns to p
;   %4, %5  and their high columns to q
%macro WALK_LAYER 5
    FIRST_STAGE p_all, q0
    FIRST_STAGE q_all, q1
    SECOND_STAGE p_all, q0_mixed, [frame + walk.keys + 2 * %1 * VECTOR]
    SECOND_STAGE q_all, q1_mixed, [frame + walk.keys + (2 * %1 + 1) * VECTOR]
    vpunpcklqdq p_v, %2, %3
    vpunpckhqdq q_v, %4, %5
    SPLIT_NIBBLES p_all
    SPLIT_NIBBLES q_all
%endmacro

; The last q's second stage has a form for each entry of MDS.
%macro LAST_STAGES 6                    ; the three products; s and t; q0 or q1
    SECOND_STAGE %3, %1, %4, %5, %6_times_ef
    SECOND_STAGE %2, %1, %4, %5, %6_times_5b
    SECOND_STAGE %1, %4, %4, %5, %6_times_01
%endmacro

; Makes the subroutine both_h, which is BOTH_G under the keys that SPREAD_WALK_KEYS last spread.
%macro WALK_SUBROUTINE 0
SUBROUTINE both_h
    %define frame stack_pointer + POINTER
    GATHER_COLUMNS p_v, q_v, [frame + walk.gathering], [frame + walk.gathering + VECTOR]
    MIX_NIBBLES p_all
    MIX_NIBBLES q_all
    cmp         dword [frame + walk.layers], 3
    jb          .layer_1
    je          .layer_2
    WALK_LAYER  3, p_u, q_u, q_u, p_u
.layer_2:
    WALK_LAYER  2, q_u, p_u, q_u, p_u
.layer_1:
    WALK_LAYER  1, q_u, p_u, q_u, p_u
    WALK_LAYER  0, p_u, q_u, p_u, q_u
    FIRST_STAGE p_all, q0
    FIRST_STAGE q_all, q1
    LAST_STAGES p_01, p_5b, p_ef, p_s, p_t, q0
    LAST_STAGES q_01, q_5b, q_ef, q_s, q_t, q1
    SUM_COLUMNS
    %define frame stack_pointer
END_SUBROUTINE
%endmacro

%macro BOTH_G 0
    call        both_h
%endmacro

%endif
