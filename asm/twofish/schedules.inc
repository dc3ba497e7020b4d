; The layouts of Twofish's schedules, which mirror c_glue/schedules/. Kernels may assume that a
; plain schedule is aligned to 4.
;
; Needs:   nothing
; Defines: TWOFISH_ROUNDS, TWOFISH_SUBKEYS, twofish, twofish_compiled, twofish_bytes, twofish_zero,
;          twofish_on_the_fly, twofish_ct, twofish_sboxes, large, TABLES_256_MIB, TABLE_STRIDE,
;          table_offset, row_offset

%ifndef TWOFISH_SCHEDULES_INC
%define TWOFISH_SCHEDULES_INC

%include "include/abi.inc"

%assign TWOFISH_ROUNDS  16
%assign TWOFISH_SUBKEYS 40

; Full keying. Every other keying option starts with the same subkeys.
struc twofish
    .input_whitening:   resd 4
    .output_whitening:  resd 4
    .round_subkeys:     resd 2 * TWOFISH_ROUNDS
    .tables:            resd 4 * 256    ; each key-dependent S-box, times its column of MDS
endstruc

; Full keying's tables. A Pentium loses a clock when its pipes read the same cache bank, so on i386
; tables 0 and 2 have the even words and tables 1 and 3 the odd ones. That also puts two tables
; within a one-byte displacement of a pointer, which suits the Pentium Pro's decoders.
%if POINTER == 4
    %assign TABLE_STRIDE 8
    %define table_offset(column) (twofish.tables + ((column) & 1) * 4 + ((column) & 2) * 1024)
%else
    %assign TABLE_STRIDE 4
    %define table_offset(column) (twofish.tables + ((column) % 4) * 1024)
%endif

struc twofish_compiled, twofish_size
    .code:              resb POINTER
    .owner:             resb POINTER
    .loops:             resb 3 * POINTER
endstruc

; Partial and minimal keying.
struc twofish_bytes, twofish.tables
    .sboxes:            resb 4 * 256
    .sbox_key:          resd 4          ; minimal only: the bytes of S's word 0
endstruc

struc twofish_zero, twofish.tables
    .sbox_key:          resd 4 * 4      ; the bytes of each word of S
    .layers:            resd 1
endstruc

struc twofish_on_the_fly
    .key:               resb 32         ; padded
    .sbox_key:          resd 4
    .layers:            resd 1
endstruc

; For constant-time keys: c_glue/schedules/twofish_ct.h.
struc twofish_ct, twofish.tables
    .sbox_key:          resd 4
    .layers:            resd 1
    .unused:            resd 3
    .end:
endstruc

; The derived schedule, for the vector kernels that look up S-boxes.
struc twofish_sboxes
    .sboxes:            resb 4 * 256
    .subkeys:           resb twofish.tables
endstruc

; With VBMI, its S-boxes are plain bytes. For pshufb, each is 16 rows of 16 entries, in quarters of
; four rows. Every entry is divided by x^2 in MDS's field, and every row but a quarter's first is
; XORed with the one before. One AVX2 load reads a row of S-boxes 0 and 2, or of 1 and 3.
%define row_offset(sbox, row) \
    (twofish_sboxes.sboxes + 512 * ((sbox) % 2) + 32 * (row) + 16 * ((sbox) / 2))

; The large tables: c_glue/schedules/twofish_large.h.
%assign TABLES_256_MIB 2
struc large
    .kind:              resd 4
    .two_layers:        resb 2 * 2 * 256 * 256
    .finished:
endstruc

%endif
