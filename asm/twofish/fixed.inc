; Twofish's fixed tables, and the order in which the function h reads them.
;
; Each byte of h's input goes down a column of layers. Layer i is a q and then an XOR with the byte
; of key word i, and the layers are counted down to 0. A last q and the MDS matrix follow.
;
; Needs:   nothing. twofish_fixed.asm, which holds the tables, sets DEFINING_FIXED_TABLES.
; Defines: fixed, moray_twofish_fixed, which_q, last_q, q_offset, mds_offset

%ifndef TWOFISH_FIXED_INC
%define TWOFISH_FIXED_INC

%include "include/abi.inc"

struc fixed
    .q:                 resb 2 * 256
    .rs:                resd 16 * 16    ; RS times each value of each nibble of eight key bytes
                        alignb 1024     ; a Pentium's indices hold the rest of these addresses
    .last_q_and_mds:    resd 4 * 256
    %if POINTER == 4
    .q_by_words:        resd 256        ; q0[x] and q1[x], as the low bytes of word x
    %endif
endstruc

%ifndef DEFINING_FIXED_TABLES
    extern moray_twofish_fixed
%endif

; Which q a layer has. Each group is a column, from 3 down to 0, and so is each bit in it a layer.
%assign Q_ORDER 1011_0001_0110_1100b
%define which_q(column, layer) ((Q_ORDER >> (4 * ((column) % 4) + (layer))) & 1)
%define last_q(column)         (1 - (column) % 2)

%define q_offset(column, layer) fixed.q + 256 * which_q(column, layer)
%define mds_offset(column)      fixed.last_q_and_mds + 1024 * ((column) % 4)

%endif
