; Byte-sliced Twofish at any width of vector.inc, with the S-boxes looked up in registers.
;
; A quad is four vectors of blocks, transposed so that each vector holds one word of them all. A set
; is two quads. A round takes the two words that each quad sends through g, four vectors in all, and
; splits them into planes: vectors of bytes that are all bound for the same S-box. Those go through
; the S-boxes and MDS in twofish/sliced/planes.inc, and are joined into words again for the additions and
; rotations.
;
; A set's round is one long chain, so a kernel for bulk takes two sets through each step together,
; and each fills the other's gaps. A kernel of one set serves short calls, and i386. With VBMI a
; round is far shorter, and its sets are staggered as x86_64/twofish_staggered.inc describes.
;
; The state lives in the frame, and the half that a round has just changed passes to the next in
; registers:
;
;   v0, v1, v4, v5          set 0: two words of each quad, or four planes
;   v8, v9, v12, v13        set 1
;   the rest up to v15      t0 to t7
;   v16 to v31              with VBMI, the S-boxes, or sets 2 and 3 and half of the S-boxes
;
; Operations a round, for one set: 12 to split, 8 to join, and on words 16 with AVX-512 or else 24.
;
; Leaks: nothing. No branch or address depends on key or data.
;
; The including file sets VECTOR and BATCH, and defines HAS_GFNI and HAS_VBMI if they may be used.
; A file that does not use SLICED_KERNEL defines, before it makes a core:
;   schedule, frame     as in modes/wide.inc
;   half                a register for the offset in a quad of the two words that change
;   subkeys             one for the address of this round's
;   scratch             one more, which BETWEEN_STEPS may clobber
;   BETWEEN_STEPS       which keeps the vector registers, and with 32 blocks comes 8 times a round

%ifndef POINTER                         ; a dual-stream kernel has these already
    %include "include/abi.inc"
    %include "include/batch.inc"
    %include "twofish/schedules.inc"
%endif
%include "include/vector.inc"

; The schedule is a twofish_sboxes, with the S-boxes in the form that twofish/sliced/planes.inc describes.
%assign SUBKEYS twofish_sboxes.subkeys

%assign QUAD    4 * VECTOR
%assign QUADS   BATCH * BLOCK / QUAD
%assign SETS    QUADS / 2

%define state(quad, word)       [frame + (quad) * QUAD + (word) * VECTOR]
%define changing(quad, word)    [frame + half + (quad) * QUAD + (word) * VECTOR]

%define quad0   v0, v1, v2, v3
%define quad1   v4, v5, v6, v7
%define quad2   v8, v9, v10, v11
%define quad3   v12, v13, v14, v15

%macro NAME_SET 5
    %define set%1 %2, %3, %4, %5
    %define plane%1_0 %2
    %define plane%1_1 %3
    %define plane%1_2 %4
    %define plane%1_3 %5
%endmacro
NAME_SET 0, v0, v1, v4, v5
NAME_SET 1, v8, v9, v12, v13
NAME_SET 2, v16, v17, v18, v19
NAME_SET 3, v20, v21, v22, v23

%define t0      v2
%define t1      v3
%define t2      v6
%define t3      v7
%define t4      v10
%define t5      v11
%define t6      v14
%define t7      v15
%define temporaries t0, t1, t2, t3

; Calls macro %1 with each set's number, and then any second argument.
%macro EACH_SET 1-2
    %assign %%set 0
    %rep SETS
        %if %0 == 1
            %1  %[%%set]
        %else
            %1  %[%%set], %2
        %endif
        %assign %%set %%set + 1
    %endrep
%endmacro

; Calls macro %2 with the registers of set %1.
%macro ON_REGISTERS 2
    %2      set%1
%endmacro

%include "twofish/sliced/planes.inc"
%assign CORE_FRAME QUADS * QUAD + PLANES_FRAME
%assign DOUBLE_CORE_FRAME 8 * QUAD + 8 * VECTOR     ; that of x86_64/twofish_avx512_double.asm

; Rounds -------------------------------------------------------------------------------------------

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

; Both rotations clobber t3.
%macro ROL_1 2                          ; out, and the words in memory
    %if VECTOR == 64
        vprold  %1, %2, 1
    %else
        vmovdqa %1, %2
        vpsrld  t3, %1, 31
        vpaddd  %1, %1, %1
        vpor    %1, %1, t3
    %endif
%endmacro

%macro ROR_1 1                          ; in and out
    %if VECTOR == 64
        vprord  %1, %1, 1
    %else
        vpslld  t3, %1, 31
        vpsrld  %1, %1, 1
        vpor    %1, %1, t3
    %endif
%endmacro

; Each takes F's two words in %1 and %2, and leaves there the new values of the words at %3 and %4.
%macro ENCRYPT_WORDS 4
    ROL_1       t2, %4
    vpxor       %1, %1, %3
    vpxor       %2, %2, t2
    ROR_1       %1
%endmacro

%macro DECRYPT_WORDS 4
    ENCRYPT_WORDS %2, %1, %4, %3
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
;   %1      ENCRYPT_WORDS or DECRYPT_WORDS
;   %2      the quad
;   %3, %4  the subkeys
%macro FEISTEL 4
    NAME_HALF   %2
    vpaddd      even, even, odd
    vpaddd      odd, odd, %4
    vpaddd      odd, odd, even
    vpaddd      even, even, %3
    %1          even, odd, changing(%2, 0), changing(%2, 1)
    vmovdqa     changing(%2, 0), even
    vmovdqa     changing(%2, 1), odd
%endmacro

; Takes the half that the last round changed, and leaves the one that this changes.
;   %1      ENCRYPT_WORDS or DECRYPT_WORDS
%macro ROUND_IN_STEP 1
    EACH_SET ON_REGISTERS, SPLIT_INTO_PLANES
    SUBSTITUTE
    BETWEEN_STEPS
    EACH_SET ON_REGISTERS, MDS
    BETWEEN_STEPS
    EACH_SET ON_REGISTERS, JOIN_INTO_WORDS
    BROADCAST_WORD t0, [subkeys]
    BROADCAST_WORD t1, [subkeys + 4]
    %assign %%quad 0
    %rep QUADS
        FEISTEL %1, %%quad, t0, t1
        %assign %%quad %%quad + 1
        %if %%quad % SETS == 0
            BETWEEN_STEPS
        %endif
    %endrep
%endmacro

%define SLICED_ROUND ROUND_IN_STEP
%ifdef HAS_VBMI
    %if SETS > 1
        %include "twofish/sliced/staggered.inc"
        %define SLICED_ROUND STAGGERED_ROUND
    %endif
%endif

; Between modes and core ---------------------------------------------------------------------------

; A batch passes in its quads' registers if the modes can spare them, and else through the frame.
%assign IN_REGISTERS 4 * QUADS + 4 <= VECTOR_REGISTERS

%if IN_REGISTERS
    %assign GROUP_VECTORS 4 * QUADS
    %define PUT_GROUP IGNORE
    %define GET_GROUP IGNORE
%else
    %assign GROUP_VECTORS 4
    %define PUT_GROUP PUT_BLOCKS
    %define GET_GROUP GET_BLOCKS
%endif

%macro IGNORE 1
%endmacro

%macro PUT_BLOCKS 1
    EACH_VECTOR PUT_VECTOR, %1
%endmacro

%macro GET_BLOCKS 1
    EACH_VECTOR GET_VECTOR, %1
%endmacro

%macro PUT_VECTOR 2
    vmovdqa     [frame + %2], %1
%endmacro

%macro GET_VECTOR 2
    vmovdqa     %1, [frame + %2]
%endmacro

%include "modes/cbc_tiles.inc"
%include "modes/wide.inc"
PREPARE_MODES
%define spare   mode0
%define spares  spare, mode1, mode2, mode3

%macro WHITEN_QUAD 5                    ; the subkeys' offset, then four vectors of blocks
    BROADCAST_LANE spare, [schedule + SUBKEYS + %1]
    %rep 4
        %rotate 1
        vpxor   %1, %1, spare
    %endrep
%endmacro

; Turns a quad's blocks into its state, and back.
;   %1      the quad
;   %2      the offset of the whitening
;   %3-%6   the registers to work in
%macro ENTER_QUAD 6
    WHITEN_QUAD %{2:6}
    TRANSPOSE_WORDS %{3:6}, spares
    vmovdqa     state(%1, 0), %3
    vmovdqa     state(%1, 1), %4
    vmovdqa     state(%1, 2), %5
    vmovdqa     state(%1, 3), %6
%endmacro

%macro LEAVE_QUAD 6
    %if IN_REGISTERS                    ; the halves come out swapped
        vmovdqa %5, %3
        vmovdqa %6, %4
    %else
        vmovdqa %5, state(%1, 0)
        vmovdqa %6, state(%1, 1)
    %endif
    vmovdqa     %3, state(%1, 2)
    vmovdqa     %4, state(%1, 3)
    TRANSPOSE_WORDS %{3:6}, spares
    WHITEN_QUAD %{2:6}
%endmacro

; Takes every quad through one of those two.
;   %1, %2  the macro, and its whitening
;   %3, %4  what comes before and after it, to bring blocks from the frame or put them there
%macro EACH_QUAD 4
    %assign %%quad 0
    %rep QUADS
        %assign %%registers %%quad * IN_REGISTERS
        %3      %%quad
        %1      %%quad, %2, quad%[%%registers]
        %4      %%quad
        %assign %%quad %%quad + 1
    %endrep
%endmacro

%macro LOAD_FIRST_HALVES 0
    %assign %%quad 0
    %rep QUADS
        NAME_HALF %%quad
        vmovdqa even, state(%%quad, 0)
        vmovdqa odd, state(%%quad, 1)
        %assign %%quad %%quad + 1
    %endrep
%endmacro

; The cores ----------------------------------------------------------------------------------------

; Takes the state through all the rounds, after LOAD_SBOXES.
;   %1      ENCRYPT_WORDS or DECRYPT_WORDS
;   %2, %3  the first round, and the step to the next
%macro ALL_ROUNDS 3
    %if !IN_REGISTERS
        LOAD_FIRST_HALVES
    %endif
    %assign %%past %2 + %3 * TWOFISH_ROUNDS
    mov     half, 2 * VECTOR
    lea     subkeys, [schedule + SUBKEYS + twofish.round_subkeys + 8 * (%2)]
.round:
    SLICED_ROUND %1
    xor     half, 2 * VECTOR
    add     subkeys, 8 * %3
    lea     scratch, [schedule + SUBKEYS + twofish.round_subkeys + 8 * %%past]
    cmp     subkeys, scratch
    jne     .round
%endmacro

%macro ENCRYPT_ROUNDS 0
    ALL_ROUNDS ENCRYPT_WORDS, 0, 1
%endmacro

%macro DECRYPT_ROUNDS 0
    ALL_ROUNDS DECRYPT_WORDS, TWOFISH_ROUNDS - 1, -1
%endmacro

;   %1      the name
;   %2      one of those two
;   %3, %4  the first and last whitening
%macro CORE 4
SUBROUTINE %1
    EACH_QUAD ENTER_QUAD, %3, GET_GROUP, IGNORE
    LOAD_SBOXES
    %2
    EACH_QUAD LEAVE_QUAD, %4, IGNORE, PUT_GROUP
END_SUBROUTINE
%endmacro

%macro ENCRYPT_CORE 1
    CORE    %1, ENCRYPT_ROUNDS, twofish.input_whitening, twofish.output_whitening
%endmacro

%macro DECRYPT_CORE 1
    CORE    %1, DECRYPT_ROUNDS, twofish.output_whitening, twofish.input_whitening
%endmacro

; For a kernel whose modes are those of modes/wide.inc.
%macro NAME_CORE_REGISTERS 0
    %if POINTER == 8
        %define half    rax
        %define subkeys r10
        %define scratch r11
    %else
        %define half    eax
        %define subkeys ecx
        %define scratch edx
    %endif
    %define BETWEEN_STEPS
%endmacro

; Makes both cores, and the entry points of modes/wide.inc with the prefix %1.
%macro SLICED_KERNEL 1
    NAME_CORE_REGISTERS
    ENCRYPT_CORE encrypt_core
    DECRYPT_CORE decrypt_core
    WIDE_MODES %1
%endmacro

; Starts a function (derived, plain) on x86-64, and leaves `plain` at the tables.
%macro COPY_SUBKEYS 0
    %define derived arg1
    %define plain   arg2
    %assign %%at 0
    %rep twofish.tables / 32
        vmovups ymm0, [plain + %%at]
        vmovups [derived + SUBKEYS + %%at], ymm0
        %assign %%at %%at + 32
    %endrep
    add     plain, twofish.tables
%endmacro
