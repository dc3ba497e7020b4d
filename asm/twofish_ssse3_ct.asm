; Constant-time Twofish on SSSE3 from the plain schedule, in 64-bit and 32-bit code: the key set-up
; of every vector level, the S-boxes for default keying, and zero keying's kernel, which takes one
; to four blocks in the time of one. The design is in twofish_ct_walk.inc.
;
; For CPUs with SSSE3; tuned on Zen 3.
;
; Leaks: nothing but the key's length. No branch or address depends on key or data.

%assign VECTOR 16
%include "twofish_ct_walk.inc"

NARROW_MODES  moray_twofish_ssse3_ct_zero
DERIVE_SBOXES moray_twofish_ssse3_ct_sboxes

; Key set-up ---------------------------------------------------------------------------------------

CONSTANTS
align VECTOR, db 0
first_indices:                          ; of the even subkeys
    dd  0, 0x02020202, 0x04040404, 0x06060606
one_index:
    times VECTOR db 1
eight_indices:
    times VECTOR db 8
words_reversed:                         ; read from further on, it reverses fewer words
    db  12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3
    times 8 db 0x80
rs_by_bit:
    RS_BY_BIT

%if POINTER == 8
    %define source rsi
%else
    %define source esi
%endif

; Leaves the key in the left half, filled up with zeros, and its number of layers in `count`.
%macro PAD_KEY 0
    pxor        v0, v0
    PUT_QUARTER v0, 0
    PUT_QUARTER v0, 1
    %if POINTER == 4
        mov     source, arg2
        mov     subkeys, arg3
    %endif
    mov         output, frame
    mov         count, subkeys
    rep movsb
    lea         ecx, [subkeys + 7]
    shr         ecx, 3
    cmp         ecx, 2
    adc         ecx, 0
%endmacro

; Adds to v4 the word %2 of v5 where the top bit of %1 is set, and brings up the next bit.
%macro RS_BIT 2
    vpsrad      v6, %1, 31
    pshufd      v7, v5, 0x55 * %2
    paddd       %1, %1
    pand        v6, v7
    pxor        v4, v6
%endmacro

; Writes S, from the key in p_v and q_v. Each word of a vector serves eight key bytes.
%macro MAKE_SBOX_KEY 0
    movaps      v0, p_v
    movaps      v1, p_v
    shufps      v0, q_v, 0b10_00_10_00
    shufps      v1, q_v, 0b11_01_11_01
    pxor        v4, v4
    lea         output, constant(rs_by_bit)
    mov         edx, 31
%%bit:
    movq        v5, [output + 8 * subkeys]
    RS_BIT      v0, 0
    RS_BIT      v1, 1
    dec         edx
    jns         %%bit
    lea         output, constant(words_reversed + 16)
    imul        subkeys, count, -4
    movdqu      v5, [output + subkeys]
    pshufb      v4, v5
    movdqu      [schedule + twofish_ct.sbox_key], v4
%endmacro

; Writes the subkeys, four pairs at a time. b's rotation on its way into h changes nothing here.
%macro MAKE_SUBKEYS 0
    movdqa      a, constant(first_indices)
    xor         ecx, ecx
%%pairs:
    PUT_QUARTER a, 0
    vpaddb      b, a, constant(one_index)
    call        both_h
    ROTATE_LEFT b, 8
    paddd       a, b
    paddd       b, a
    ROTATE_LEFT b, 9
    vpunpckhdq  v2, a, b
    punpckldq   a, b
    movdqu      [schedule + count], a
    movdqu      [schedule + count + VECTOR], v2
    GET_QUARTER a, 0
    paddb       a, constant(eight_indices)
    add         ecx, 2 * VECTOR
    cmp         ecx, 4 * TWOFISH_SUBKEYS
    jb          %%pairs
%endmacro

; A moray_expand_fn that writes a twofish_ct.
OPEN_FRAME moray_twofish_ssse3_ct_expand
    mov         schedule, arg1
    PAD_KEY
    LOAD_CONSTANTS
    mov         [schedule + twofish_ct.layers], ecx
    GET_QUARTER p_v, 0
    GET_QUARTER q_v, 1
    MAKE_SBOX_KEY
    SPREAD_KEYS
    MAKE_SUBKEYS
CLOSE_FRAME
