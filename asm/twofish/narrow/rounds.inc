; The rounds and modes of the Twofish kernels that take a few blocks in a pass, on SSSE3 or AVX2.
;
; A vector holds one word of a pass of blocks, up to four in each lane. A pass need not be full, so
; an entry point accepts any number. The halves of the blocks live in the frame, and the one that a
; round has just changed passes to the next in a and b. This file uses only v0 to v7, so i386 shares
; it.
;
; The including file sets VECTOR, and PASS if it takes fewer blocks. It defines
;   KEY_FRAME       the bytes that it needs at pass.key
;   SUBKEYS         the subkeys' offset in the schedule
;   PREPARE_KEY     which runs once a call, and may clobber count, subkeys and v0 to v7
;   BOTH_G          which replaces a by g(a) and b by g(b <<< 8), and may clobber v2 to v7
; It may also define MAKE_SCHEDULE, which runs before PREPARE_KEY and points `schedule` elsewhere.

%include "include/abi.inc"
%include "include/batch.inc"
%include "twofish/schedules.inc"
%include "include/vector.inc"

%ifndef PASS
    %assign PASS 4 * LANES              ; blocks
%endif

struc pass
    .left:  resb 2 * VECTOR
    .right: resb 2 * VECTOR
    .key:
endstruc

%define frame stack_pointer
%define a v0
%define b v1

%if POINTER == 8
    %define schedule    rax
    %define count       rcx
    %define subkeys     rdx
    %define output      rdi
    %define input       rsi
    %define blocks      r9
    %define ENTRY_POINT(name) FUNCTION name
%else
    %define schedule    eax
    %define count       ecx
    %define subkeys     edx
    %define output      edi
    %define input       ebx
    %define blocks      dword arg4
    %define ENTRY_POINT(name) FUNCTION name, ebx, esi, edi
%endif

%macro LOOK_UP 3                        ; %1 = table %2 at the nibbles %3
    vmovdqa     %1, constant(%2)
    vpshufb     %1, %1, %3
%endmacro

; Columns ------------------------------------------------------------------------------------------
; A column is the eight bytes of a lane that meet the same S-box, four from a and four from b. A g
; that sorts its bytes has two columns in each of two vectors, p and q.

; The two shuffles that GATHER needs to put columns %1 and %2 in p, and %3 and %4 in q. The second
; also does b's rotation.
%macro GATHERING 4
    %assign %%turn 0
    %rep 2
        %rep 4 * LANES
            %assign %%byte (%1 + %%turn) % 4
            db  %%byte, %%byte + 4, %%byte + 8, %%byte + 12
            %rotate 1
        %endrep
        %assign %%turn 3
    %endrep
%endmacro

;   %1, %2  out     p and q, from a and b, which it clobbers
;   %3, %4  in      a GATHERING
%macro GATHER 4
    vpshufb     a, a, %3
    vpshufb     b, b, %4
    vpunpckldq  %1, a, b
    vpunpckhdq  %2, a, b
%endmacro

%define p_01 v0
%define p_5b v1
%define p_ef v2
%define q_01 v3
%define q_5b v4
%define q_ef v5

; Finishes MDS, from the S-boxes' outputs times each of its three entries. p has columns 1 and 3,
; and q has 0 and 2. The low and the high half of a lane each give two terms of every row, and five
; sums cover both. Leaves the two g functions' words in a and b.
%macro SUM_COLUMNS 0
    vpxor       v3, q_01, p_ef          ; low: row 0, high: row 2
    vpxor       v2, p_ef, q_5b          ;      row 1
    vpxor       v4, q_5b, p_5b          ;                   row 0
    vpxor       v1, p_5b, q_ef          ;      row 2        row 3
    vpxor       v0, p_01, q_ef          ;      row 3        row 1
    vpunpcklbw  v5, v3, v2
    vpunpckhbw  v4, v4, v0
    vpunpckhbw  v3, v3, v1
    vpunpcklbw  v1, v1, v0
    vpxor       v0, v4, v5              ; rows 0 and 1
    vpxor       v3, v3, v1              ; rows 2 and 3
    vpunpckhwd  b, v0, v3
    vpunpcklwd  a, v0, v3
%endmacro

; Rounds -------------------------------------------------------------------------------------------

%macro ROTATE_LEFT 2                    ; each word of %1 by %2 bits. Clobbers v7.
    vpsrld      v7, %1, 32 - %2
    vpslld      %1, %1, %2
    vpor        %1, %1, v7
%endmacro

; Each takes F's two words in %1 and %2, and leaves there the new values of the words at %3 and %4.
%macro ENCRYPT_WORDS 4
    vmovdqa     v2, %4
    ROTATE_LEFT v2, 1
    vpxor       %1, %1, %3
    vpxor       %2, %2, v2
    ROTATE_LEFT %1, 31
%endmacro

%macro DECRYPT_WORDS 4
    ENCRYPT_WORDS %2, %1, %4, %3
%endmacro

;   %1      ENCRYPT or DECRYPT
;   %2      the half that changes
%macro ROUND 2
    BOTH_G
    BROADCAST_WORD v2, [subkeys]
    BROADCAST_WORD v3, [subkeys + 4]
    add         subkeys, %1_STEP
    vpaddd      v2, v2, b
    vpaddd      v3, v3, a
    vpaddd      b, b, b
    vpaddd      a, a, v2
    vpaddd      b, b, v3
    %1_WORDS    a, b, [frame + %2], [frame + %2 + VECTOR]
    vmovdqa     [frame + %2], a
    vmovdqa     [frame + %2 + VECTOR], b
%endmacro

; For each direction: the first round's subkeys, the step to the next, and the two whitenings.
%assign ENCRYPT_FIRST   twofish.round_subkeys
%assign ENCRYPT_STEP    8
%assign ENCRYPT_BEFORE  twofish.input_whitening
%assign ENCRYPT_AFTER   twofish.output_whitening
%assign DECRYPT_FIRST   twofish.round_subkeys + 8 * (TWOFISH_ROUNDS - 1)
%assign DECRYPT_STEP    -8
%assign DECRYPT_BEFORE  twofish.output_whitening
%assign DECRYPT_AFTER   twofish.input_whitening

; Takes the four words in v0 to v3, and leaves them in v2, v3, v0 and v1.
%macro ALL_ROUNDS 1
    EACH_QUARTER PUT_QUARTER, v0, v1, v2, v3
    lea         subkeys, [schedule + SUBKEYS + %1_FIRST]
    mov         count, TWOFISH_ROUNDS / 2
%%two_rounds:
    ROUND       %1, pass.right
    ROUND       %1, pass.left
    dec         count
    jnz         %%two_rounds
    GET_QUARTER v2, 2
    GET_QUARTER v3, 3
%endmacro

; Modes --------------------------------------------------------------------------------------------

%macro EACH_QUARTER 5                   ; a macro, and a vector for each quarter of the two halves
    %1          %2, 0
    %1          %3, 1
    %1          %4, 2
    %1          %5, 3
%endmacro

%macro PUT_QUARTER 2
    vmovdqa     [frame + %2 * VECTOR], %1
%endmacro

%macro GET_QUARTER 2
    vmovdqa     %1, [frame + %2 * VECTOR]
%endmacro

%macro WHITEN 2-5                       ; the subkeys' offset, and vectors of blocks. Clobbers v4.
    BROADCAST_LANE v4, [schedule + SUBKEYS + %1]
    %rep %0 - 1
        %rotate 1
        vpxor   %1, %1, v4
    %endrep
%endmacro

; A pass that is not full repeats its last block, so it loads and stores without a branch. Vector n
; has block n. A second lane has block n + 4 or, in a pass of four blocks or fewer, block n again.
%define last_block subkeys              ; its offset

%macro FIND_LAST_BLOCK 0
    mov         last_block, PASS
    cmp         last_block, blocks
    cmova       last_block, blocks
    dec         last_block
    shl         last_block, 4
%endmacro

%macro FIND_BLOCK 2                     ; of vector %1 and lane %2. Leaves its offset in `count`.
    %if %2 == 0
        mov     ecx, %1 * BLOCK
    %else
        mov     count, last_block
        and     ecx, 4 * BLOCK
        add     ecx, %1 * BLOCK
    %endif
    cmp         count, last_block
    cmova       count, last_block
%endmacro

%macro LOAD_BLOCKS 2                    ; a vector, and its number
    FIND_BLOCK  %2, 0
    vmovdqu     lane0(%1), [input + count]
    %if LANES == 2
        FIND_BLOCK %2, 1
        vinserti128 %1, %1, [input + count], 1
    %endif
%endmacro

%macro STORE_BLOCKS 2
    %if %2 < PASS
        FIND_BLOCK %2, 0
        vmovdqu [output + count], lane0(%1)
    %endif
    %if LANES == 2
        FIND_BLOCK %2, 1
        vextracti128 [output + count], %1, 1
    %endif
%endmacro

; Steps past %1 blocks, and goes back to %2 if any are left.
%macro NEXT_PASS 2
    add         input, %1 * BLOCK
    add         output, %1 * BLOCK
    mov         count, %1
    sub         blocks, count
    ja          %2
%endmacro

%macro OPEN_FRAME 1                     ; the function's name
    ENTRY_POINT(%1)
    ALIGNED_FRAME pass_size + KEY_FRAME
%endmacro

%macro CLOSE_FRAME 0
    CLEAR_VECTORS
    %assign %%at 0
    %rep (pass_size + KEY_FRAME) / VECTOR
        vmovdqa [frame + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
    %if VECTOR > 16
        vzeroupper
    %endif
    END_FUNCTION
%endmacro

%macro OPEN_MODE 1
    OPEN_FRAME  %1
    mov         schedule, arg1
    mov         output, arg2
    mov         input, arg3
    %if POINTER == 8
        mov     blocks, arg4
    %endif
    LOAD_CONSTANTS
    %ifmacro MAKE_SCHEDULE
        MAKE_SCHEDULE
    %endif
    PREPARE_KEY
%endmacro

; A moray_blocks_fn, for any number of blocks.
%macro ECB 2                            ; the name; ENCRYPT or DECRYPT
    OPEN_MODE   %1
.pass:
    FIND_LAST_BLOCK
    EACH_QUARTER LOAD_BLOCKS, v0, v1, v2, v3
    WHITEN      %2_BEFORE, v0, v1, v2, v3
    TRANSPOSE_WORDS v0, v1, v2, v3, v4, v5, v6, v7
    ALL_ROUNDS  %2
    TRANSPOSE_WORDS v2, v3, v0, v1, v4, v5, v6, v7
    WHITEN      %2_AFTER, v2, v3, v0, v1
    FIND_LAST_BLOCK
    EACH_QUARTER STORE_BLOCKS, v2, v3, v0, v1
    NEXT_PASS   PASS, .pass
    CLOSE_FRAME
%endmacro

; A moray_chained_fn. The block takes the first place of a pass, and the chain stays in v2.
%macro CBC_ENCRYPT 1
    OPEN_MODE   %1
    mov         count, arg5
    BROADCAST_LANE v2, [count]
.block:
    BROADCAST_LANE v0, [input]
    WHITEN      ENCRYPT_BEFORE, v0
    vpxor       v0, v0, v2
    vpshufd     v1, v0, 1
    vpshufd     v2, v0, 2
    vpshufd     v3, v0, 3
    ALL_ROUNDS  ENCRYPT
    vpunpckldq  v2, v2, v3
    vpunpckldq  v0, v0, v1
    vpunpcklqdq v2, v2, v0
    WHITEN      ENCRYPT_AFTER, v2
    vmovdqu     [output], xmm2
    NEXT_PASS   1, .block
    mov         count, arg5
    vmovdqu     [count], xmm2
    CLOSE_FRAME
%endmacro

%macro NARROW_MODES 1                   ; the entry points' prefix
    ECB         %1_encrypt, ENCRYPT
    ECB         %1_decrypt, DECRYPT
    CBC_ENCRYPT %1_cbc_encrypt
%endmacro
