; Byte-sliced Twofish at any width of vector.inc, with the S-boxes looked up in registers.
;
; sliced/sets.inc defines quads, sets and planes. A round splits the words that a set sends through
; g into planes. Those go through the S-boxes and MDS, and are joined into words again for the
; additions and rotations. The schedule is a twofish_sboxes.
;
; A set's round is one long chain, so a kernel for bulk takes two sets through each step together,
; and each fills the other's gaps. A kernel of one set serves short calls, and i386.
;
; Operations a round, for one set: 12 to split, 8 to join, and on words 16 with AVX-512 or else 24.
;
; Needs:   VECTOR, BATCH; schedule and frame, as in modes/wide.inc; spare, a vector register, and
;          spares, that and three more
; Defines: DOUBLE_CORE_FRAME, GROUP_VECTORS, IN_REGISTERS, ENTER_QUAD, LEAVE_QUAD, SLICED_ROUNDS,
;          JOIN_INTO_WORDS, FEISTEL
;
; Hooks:
;   LOAD_SBOXES                 readies the S-boxes, before a batch or several
;   SUBSTITUTE_PLANES           takes every set's planes through the S-boxes, in place
;   MULTIPLY_PLANES 4 planes    takes one set's through MDS, in place
;   STAGGERED_ROUND             optional: a whole round, in place of ROUND_IN_STEP
; sliced/pshufb.inc and sliced/vbmi.inc each define the first three, which may clobber t0 to t7.
; They also set CORE_FRAME, as they may need room after the state.

%ifndef TWOFISH_SLICED_ROUNDS_INC
%define TWOFISH_SLICED_ROUNDS_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "twofish/direction.inc"
%include "twofish/schedules.inc"
%include "twofish/sliced/sets.inc"

%assign DOUBLE_CORE_FRAME 8 * QUAD + 8 * VECTOR     ; that of x86_64/twofish_avx512_double.asm

; A batch passes in its quads' registers if the modes can spare them, and else through the frame.
%assign IN_REGISTERS  4 * QUADS + 4 <= VECTOR_REGISTERS
%assign GROUP_VECTORS IN_REGISTERS ? 4 * QUADS : 4

; A round ------------------------------------------------------------------------------------------

CONSTANTS
align VECTOR, db 0
rotated_bytes_by_position:              ; of words that are due a left rotation by 8
    EACH_LANE db 3, 7, 11, 15, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14

%macro SPLIT_INTO_PLANES 4
    vpshufb     %1, %1, constant(bytes_by_position)
    vpshufb     %2, %2, constant(rotated_bytes_by_position)
    vpshufb     %3, %3, constant(bytes_by_position)
    vpshufb     %4, %4, constant(rotated_bytes_by_position)
    TRANSPOSE_WORDS %{1:4}, temporaries
%endmacro

%macro JOIN_INTO_WORDS 4
    JOIN_BYTES  %{1:4}, temporaries
%endmacro

; Takes F's two words in %1 and %2, and leaves there the new values of the words at %3 and %4. The
; first is rotated after its XOR, and the second before. Clobbers t2 and t3.
%macro MIX_INTO_HALF 4
    %if VECTOR == 64
        vprold  t2, %4, 1
    %else
        vmovdqa t2, %4
        vpsrld  t3, t2, 31
        vpaddd  t2, t2, t2
        vpor    t2, t2, t3
    %endif
    vpxor       %1, %1, %3
    vpxor       %2, %2, t2
    %if VECTOR == 64
        vprord  %1, %1, 1
    %else
        vpslld  t3, %1, 31
        vpsrld  %1, %1, 1
        vpor    %1, %1, t3
    %endif
%endmacro

; Names the two registers that hold half of quad %1, in its set: `even` and `odd`.
%macro NAME_HALF 1
    %assign %%set   %1 / 2
    %assign %%even  %1 % 2 * 2
    %assign %%odd   %%even + 1
    %xdefine even   plane%[%%set]_%[%%even]
    %xdefine odd    plane%[%%set]_%[%%odd]
%endmacro

; Ends a quad's round. Its registers have the values of g, and are left with the changed half.
;   %1      the quad
;   %2, %3  the subkeys
%macro FEISTEL 3
    NAME_HALF   %1
    vpaddd      even, even, odd
    vpaddd      odd, odd, %3
    vpaddd      odd, odd, even
    vpaddd      even, even, %2
    %if direction == ENCRYPTING
        MIX_INTO_HALF even, odd, changing(%1, 0), changing(%1, 1)
    %else
        MIX_INTO_HALF odd, even, changing(%1, 1), changing(%1, 0)
    %endif
    vmovdqa     changing(%1, 0), even
    vmovdqa     changing(%1, 1), odd
%endmacro

; Takes the half that the last round changed, and leaves the one that this changes.
%macro ROUND_IN_STEP 0
    EACH_SET ON_REGISTERS, SPLIT_INTO_PLANES
    SUBSTITUTE_PLANES
    BETWEEN_STEPS
    EACH_SET ON_REGISTERS, MULTIPLY_PLANES
    BETWEEN_STEPS
    EACH_SET ON_REGISTERS, JOIN_INTO_WORDS
    BROADCAST_WORD t0, [subkeys]
    BROADCAST_WORD t1, [subkeys + 4]
    %assign %%quad 0
    %rep QUADS
        FEISTEL %%quad, t0, t1
        %assign %%quad %%quad + 1
        %if %%quad % SETS == 0
            BETWEEN_STEPS
        %endif
    %endrep
%endmacro

; A batch ------------------------------------------------------------------------------------------

%macro WHITEN_QUAD 5                    ; the subkeys' offset, then four vectors of blocks
    BROADCAST_LANE spare, [schedule + twofish_sboxes.subkeys + %1]
    %rep 4
        %rotate 1
        vpxor   %1, %1, spare
    %endrep
%endmacro

; Turns a quad's blocks into its state, and back.
;   %1      the quad
;   %2-%5   the registers to work in
%macro ENTER_QUAD 5
    WHITEN_QUAD first_whitening, %{2:5}
    TRANSPOSE_WORDS %{2:5}, spares
    vmovdqa     state(%1, 0), %2
    vmovdqa     state(%1, 1), %3
    vmovdqa     state(%1, 2), %4
    vmovdqa     state(%1, 3), %5
%endmacro

%macro LEAVE_QUAD 5
    %if IN_REGISTERS                    ; the halves come out swapped
        vmovdqa %4, %2
        vmovdqa %5, %3
    %else
        vmovdqa %4, state(%1, 0)
        vmovdqa %5, state(%1, 1)
    %endif
    vmovdqa     %2, state(%1, 2)
    vmovdqa     %3, state(%1, 3)
    TRANSPOSE_WORDS %{2:5}, spares
    WHITEN_QUAD last_whitening, %{2:5}
%endmacro

; Takes the state through all the rounds, after LOAD_SBOXES.
%macro SLICED_ROUNDS 0
    %if !IN_REGISTERS
        %assign %%quad 0
        %rep QUADS
            NAME_HALF %%quad
            vmovdqa even, state(%%quad, 0)
            vmovdqa odd, state(%%quad, 1)
            %assign %%quad %%quad + 1
        %endrep
    %endif
    %define %%first twofish_sboxes.subkeys + round_subkey(round_after(0), 0)
    mov     half, 2 * VECTOR
    lea     subkeys, [schedule + %%first]
.round:
    %ifmacro STAGGERED_ROUND
        STAGGERED_ROUND
    %else
        ROUND_IN_STEP
    %endif
    xor     half, 2 * VECTOR
    add     subkeys, SUBKEY_STEP
    lea     scratch, [schedule + %%first + TWOFISH_ROUNDS * SUBKEY_STEP]
    cmp     subkeys, scratch
    jne     .round
%endmacro

%endif
