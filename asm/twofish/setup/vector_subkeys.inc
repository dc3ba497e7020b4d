; The first half of twofish/setup/vector.inc: from a key's bytes to S and the 40 subkeys. It works
; in v0 to v7 and the frame of twofish/narrow/walk.inc, whose h makes the subkeys.
;
; RS is linear, so each bit of a key byte adds a constant to each of four rows. All the key's bytes
; go through that together, and a transposition then sums each eight.

CONSTANTS
align VECTOR, db 0
first_indices:                          ; of the even subkeys, in the order that unpacking undoes
    %if VECTOR == 16
        dd  0, 0x02020202, 0x04040404, 0x06060606
    %else
        dd  0, 0x02020202, 0x08080808, 0x0a0a0a0a, 0x04040404, 0x06060606, 0x0c0c0c0c, 0x0e0e0e0e
    %endif
one_index:
    times VECTOR db 1
next_indices:
    times VECTOR db VECTOR / 2
bytes_in_order:                         ; read from further on, it drops the first bytes
    db  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    times 16 db 0x80
words_reversed:                         ; read from further on, it reverses fewer words
    db  12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3
    times 8 db 0x80

; Leaves the key at the start of the frame, filled up with zeros, and its layers in `count`.
;   input       in      its address
;   subkeys     in      its length
%macro PAD_KEY 0
    lea         ecx, [subkeys + 7]
    shr         ecx, 3
    cmp         ecx, 2
    adc         ecx, 0
    cmp         subkeys, 16
    jae         %%two_loads
    vpxor       xmm0, xmm0, xmm0
    vmovdqa     [frame], xmm0
    vmovdqa     [frame + 16], xmm0
    mov         output, subkeys
%%byte:
    mov         dl, [input + output - 1]
    mov         [frame + output - 1], dl
    dec         output
    jnz         %%byte
    jmp         %%padded
%%two_loads:
    vmovdqu     xmm0, [input]
    vmovdqu     xmm1, [input + subkeys - 16]
    lea         output, constant(bytes_in_order + 32)
    sub         output, subkeys
    vmovdqu     xmm2, [output]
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
        movddup v6, [subkeys + 8 * %2]
    %else
        vpbroadcastq v6, [subkeys + 8 * %2]
    %endif
    vpand       v6, v6, v5
    vpxor       %1, %1, v6
%endmacro

; Multiplies the vector of key bytes at %1 by RS. Each lane of v0 starts with its two products.
%macro TIMES_RS 1
    vmovdqa     v4, %1
    EACH_QUARTER CLEAR_ROW, v0, v1, v2, v3
    lea         subkeys, constant(rs_by_bit)
    lea         output, [subkeys + 8 * 32]
%%bit:
    vpxor       v5, v5, v5
    vpcmpgtb    v5, v5, v4
    vpaddb      v4, v4, v4
    EACH_QUARTER ADD_TO_ROW, v0, v1, v2, v3
    add         subkeys, 32
    cmp         subkeys, output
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
        PUT_QUARTER v0, 2
        TIMES_RS [frame]
        punpcklqdq v0, [frame + 2 * VECTOR]
    %else
        TIMES_RS [frame]
        vpermq  v0, v0, 0b10_00
    %endif
    lea         output, constant(words_reversed + 16)
    imul        subkeys, count, -4
    vmovdqu     xmm1, [output + subkeys]
    vpshufb     xmm0, xmm0, xmm1
%endmacro

; Writes the subkeys, from the padded key of `count` layers. b's rotation on its way into h changes
; nothing here.
%macro MAKE_SUBKEYS 0
    BROADCAST_LANE p_v, [frame]
    BROADCAST_LANE q_v, [frame + 16]
    SPREAD_KEYS
    vmovdqa     a, constant(first_indices)
    xor         ecx, ecx
%%pairs:
    PUT_QUARTER a, 0
    vpaddb      b, a, constant(one_index)
    call        both_h
    ROTATE_LEFT b, 8
    vpaddd      a, a, b
    vpaddd      b, b, a
    ROTATE_LEFT b, 9
    vpunpckhdq  v2, a, b
    vpunpckldq  a, a, b
    vmovdqu     [schedule + count], a
    %if VECTOR == 32                    ; the subkeys fill an odd number of vectors
        cmp     ecx, 4 * TWOFISH_SUBKEYS - VECTOR
        je      %%made
    %endif
    vmovdqu     [schedule + count + VECTOR], v2
    GET_QUARTER a, 0
    vpaddb      a, a, constant(next_indices)
    add         ecx, 2 * VECTOR
    cmp         ecx, 4 * TWOFISH_SUBKEYS
    jb          %%pairs
%%made:
%endmacro
