; Constant-time Twofish on AVX-512 with VBMI and GFNI, for one to 16 blocks in the time of one.
;
; The four S-boxes of the wide kernel's schedule stay in zmm16 to zmm31. vpermi2b looks up half an
; S-box for one column, a byte's top bit chooses between the halves, and vgf2p8affineqb multiplies
; by MDS's entries. The rest is twofish_ct_rounds.inc.
;
; Operations a round: 4 to gather, 12 to look up, 17 for MDS and 9 on words. The time is that of the
; chain through them, and does not depend on the key's length.
;
; For Ice Lake, Zen 4 and later. Modelled with llvm-mca, and not timed on hardware.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR 64
%include "twofish_ct_rounds.inc"
%include "gen/twofish_multipliers.inc"

%assign KEY_FRAME 0
%assign SUBKEYS   twofish_sboxes.subkeys

%define first_column    k1              ; of each lane
%define second_column   k2
%define gather_a        v8
%define gather_b        v9
%define times_5b        v10
%define times_ef        v11

CONSTANTS
align VECTOR, db 0
gathering:
    GATHERING 1, 3, 0, 2

%macro PREPARE_KEY 0
    %assign %%n 16
    %rep 16
        vmovdqu v%[%%n], [schedule + twofish_sboxes.sboxes + (%%n - 16) * VECTOR]
        %assign %%n %%n + 1
    %endrep
    vmovdqa     gather_a, [gathering]
    vmovdqa     gather_b, [gathering + VECTOR]
    mov         count, TIMES_5B
    vpbroadcastq times_5b, count
    mov         count, TIMES_EF
    vpbroadcastq times_ef, count
    mov         count, 0x00ff00ff00ff00ff
    kmovq       first_column, count
    knotq       second_column, first_column
%endmacro

; Replaces the bytes of %1 under mask %2 by their entries in half %4 of S-box %3.
%macro LOOK_UP_HALF 4
    %assign %%first  16 + 4 * %3 + 2 * %4
    %assign %%second %%first + 1
    vpermi2b    %1{%2}, v%[%%first], v%[%%second]
%endmacro

%macro BOTH_G 0
    GATHER      v2, v4, gather_a, gather_b
    vpmovb2m    k3, v2
    vpmovb2m    k4, v4
    vmovdqa     v3, v2
    vmovdqa     v5, v4
    LOOK_UP_HALF v2, first_column, 1, 0
    LOOK_UP_HALF v3, first_column, 1, 1
    LOOK_UP_HALF v4, first_column, 0, 0
    LOOK_UP_HALF v5, first_column, 0, 1
    LOOK_UP_HALF v2, second_column, 3, 0
    LOOK_UP_HALF v3, second_column, 3, 1
    LOOK_UP_HALF v4, second_column, 2, 0
    LOOK_UP_HALF v5, second_column, 2, 1
    vpblendmb   p_01{k3}, v2, v3
    vpblendmb   q_01{k4}, v4, v5
    vgf2p8affineqb p_ef, p_01, times_ef, 0
    vgf2p8affineqb p_5b, p_01, times_5b, 0
    vgf2p8affineqb q_ef, q_01, times_ef, 0
    vgf2p8affineqb q_5b, q_01, times_5b, 0
    SUM_COLUMNS
%endmacro

NARROW_MODES moray_twofish_avx512_narrow
