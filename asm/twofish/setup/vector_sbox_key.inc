; The first step of twofish/setup/vector.inc: from a key's bytes to the padded key and S.
;
; RS is linear, so each bit of a key byte adds a constant to each of four rows. All the key's bytes
; go through that together, and a transposition then sums each eight.
;
; Needs:   VECTOR
; Defines: PAD_KEY, MAKE_SBOX_KEY, key_bytes, key_length

%ifndef TWOFISH_SETUP_VECTOR_SBOX_KEY_INC
%define TWOFISH_SETUP_VECTOR_SBOX_KEY_INC

%include "gen/twofish_tables.inc"
%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/narrow/frame.inc"

; Other uses of the frame's registers.
%define key_bytes   input
%define key_length  subkeys
%define rs_entries  subkeys
%define unwanted    subkeys
%define cursor      output
%define rs_end      output

CONSTANTS
align VECTOR, db 0
rs_by_bit:
    db  RS_BY_BIT
bytes_in_order:                         ; read from further on, it drops the first bytes
    db  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    times 16 db 0x80
words_reversed:                         ; read from further on, it reverses fewer words
    db  12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3
    times 8 db 0x80

; Leaves the key at the start of the frame, filled up with zeros, and its layers in `count`.
;   key_bytes, key_length   in
%macro PAD_KEY 0
    lea         ecx, [key_length + 7]
    shr         ecx, 3
    cmp         ecx, 2
    adc         ecx, 0
    cmp         key_length, 16
    jae         %%two_loads
    vpxor       xmm0, xmm0, xmm0
    vmovdqa     [frame], xmm0
    vmovdqa     [frame + 16], xmm0
    mov         cursor, key_length
%%byte:
    mov         dl, [key_bytes + cursor - 1]
    mov         [frame + cursor - 1], dl
    dec         cursor
    jnz         %%byte
    jmp         %%padded
%%two_loads:
    vmovdqu     xmm0, [key_bytes]
    vmovdqu     xmm1, [key_bytes + key_length - 16]
    lea         cursor, constant(bytes_in_order + 32)
    sub         cursor, key_length
    vmovdqu     xmm2, [cursor]
    vpshufb     xmm1, xmm1, xmm2
    %if VECTOR == 16
        movdqa  [frame + 16], xmm1
    %else
        vinserti128 v0, v0, xmm1, 1
    %endif
    vmovdqa     [frame], v0
%%padded:
%endmacro

; Each takes the sum of a row of RS, and its number.
%macro CLEAR_ROW 2
    vpxor       %1, %1, %1
%endmacro

%macro ADD_TO_ROW 2
    %if VECTOR == 16
        movddup v6, [rs_entries + 8 * %2]
    %else
        vpbroadcastq v6, [rs_entries + 8 * %2]
    %endif
    vpand       v6, v6, v5
    vpxor       %1, %1, v6
%endmacro

; Multiplies the vector of key bytes at %1 by RS. Each lane of v0 starts with its two products.
%macro TIMES_RS 1
    vmovdqa     v4, %1
    EACH_OF_FOUR CLEAR_ROW, v0, v1, v2, v3
    lea         rs_entries, constant(rs_by_bit)
    lea         rs_end, [rs_entries + 8 * 32]
%%bit:
    vpxor       v5, v5, v5
    vpcmpgtb    v5, v5, v4
    vpaddb      v4, v4, v4
    EACH_OF_FOUR ADD_TO_ROW, v0, v1, v2, v3
    add         rs_entries, 32
    cmp         rs_entries, rs_end
    jne         %%bit
    JOIN_BYTES  v0, v1, v2, v3, v4, v5, v6, v7
    vpxor       v1, v1, v0              ; four terms of the first product
    vpxor       v2, v2, v3              ; and of the second
    vpunpckldq  v0, v1, v2
    vpunpckhdq  v1, v1, v2
    vpxor       v0, v0, v1
    vpshufd     v1, v0, 0b11_10_11_10
    vpxor       v0, v0, v1
%endmacro

; Leaves S in xmm0, from the padded key of `count` layers.
%macro MAKE_SBOX_KEY 0
    %if VECTOR == 16
        TIMES_RS [frame + 16]
        PUT_IN_FRAME v0, 2
        TIMES_RS [frame]
        punpcklqdq v0, [frame + 2 * VECTOR]
    %else
        TIMES_RS [frame]
        vpermq  v0, v0, 0b10_00
    %endif
    lea         cursor, constant(words_reversed + 16)
    imul        unwanted, count, -4
    vmovdqu     xmm1, [cursor + unwanted]
    vpshufb     xmm0, xmm0, xmm1
%endmacro

%endif
