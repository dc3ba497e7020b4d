; Twofish's 40 subkeys in vector registers, by the h of twofish/narrow/walk.inc and in its frame.
;
; Needs:   VECTOR; WALK_SUBROUTINE before the first entry point
; Defines: MAKE_SUBKEYS

%ifndef TWOFISH_SETUP_VECTOR_SUBKEYS_INC
%define TWOFISH_SETUP_VECTOR_SUBKEYS_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/narrow/walk.inc"
%include "twofish/schedules.inc"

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
; Writes the subkeys, from the padded key of `count` layers at the start of the frame. b's rotation
; on its way into h changes nothing here.
%macro MAKE_SUBKEYS 0
    BROADCAST_LANE p_v, [frame]
    BROADCAST_LANE q_v, [frame + 16]
    SPREAD_WALK_KEYS
    vmovdqa     a, constant(first_indices)
    xor         ecx, ecx
%%pairs:
    PUT_IN_FRAME a, 0
    vpaddb      b, a, constant(one_index)
    call        both_h
    ROTATE_WORDS b, 8
    vpaddd      a, a, b
    vpaddd      b, b, a
    ROTATE_WORDS b, 9
    vpunpckhdq  v2, a, b
    vpunpckldq  a, a, b
    vmovdqu     [schedule + count], a
    %if VECTOR == 32                    ; the subkeys fill an odd number of vectors
        cmp     ecx, 4 * TWOFISH_SUBKEYS - VECTOR
        je      %%made
    %endif
    vmovdqu     [schedule + count + VECTOR], v2
    GET_FROM_FRAME a, 0
    vpaddb      a, a, constant(next_indices)
    add         ecx, 2 * VECTOR
    cmp         ecx, 4 * TWOFISH_SUBKEYS
    jb          %%pairs
%%made:
%endmacro

%endif
