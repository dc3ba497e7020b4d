; Rounds on two interleaved blocks, for two kernels that are about to be deleted.

%include "include/scalar.inc"
%include "serpent/schedule.inc"

; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1      in, out    the prefix of a block's four words: with x, they are x0 to x3
; The result stays where it falls, and RENAME gives those registers the block's names.
; The rest take the names of the temporaries, t0 and on.

%macro SERPENT_SBOX0 1
    mov       t0, %{1}3
    xor       %{1}3, %{1}0
    mov       t1, %{1}1
    and       %{1}1, %{1}3
    xor       %{1}1, %{1}0
    xor       %{1}3, %{1}2
    mov       t2, %{1}1
    xor       %{1}1, %{1}3
    and       %{1}0, t0
    xor       t1, %{1}3
    xor       %{1}0, t1
    and       %{1}1, %{1}0
    xor       %{1}3, %{1}1
    xor       %{1}1, t2
    or        t2, %{1}2
    xor       t1, t2
    RENAME    %1, %{1}1, %{1}3, t1, %{1}0, t0, %{1}2, t2
%endmacro

%macro SERPENT_SBOX1 1
    xor       %{1}0, %{1}1
    mov       t0, %{1}0
    or        %{1}0, %{1}3
    xor       %{1}0, %{1}1
    and       %{1}1, t0
    xor       %{1}1, %{1}2
    xor       %{1}3, %{1}1
    xor       %{1}0, %{1}3
    xor       t0, %{1}3
    mov       %{1}2, t0
    and       t0, %{1}0
    xor       t0, %{1}1
    or        %{1}1, %{1}0
    xor       %{1}2, %{1}1
    xor       %{1}0, %{1}2
    RENAME    %1, t0, %{1}0, %{1}3, %{1}2, %{1}1
%endmacro

%macro SERPENT_SBOX2 1
    mov       t0, %{1}2
    and       %{1}2, %{1}0
    xor       %{1}2, %{1}3
    or        %{1}3, %{1}0
    xor       %{1}3, %{1}1
    xor       t0, %{1}1
    xor       %{1}0, t0
    and       %{1}1, %{1}2
    xor       %{1}1, %{1}0
    xor       t0, %{1}2
    and       %{1}0, %{1}3
    xor       %{1}2, %{1}0
    xor       %{1}3, %{1}1
    xor       %{1}3, %{1}2
    RENAME    %1, t0, %{1}3, %{1}2, %{1}1, %{1}0
%endmacro

%macro SERPENT_SBOX3 1
    xor       %{1}3, %{1}1
    mov       t0, %{1}0
    or        %{1}0, %{1}3
    xor       %{1}1, %{1}0
    mov       %{1}0, %{1}2
    xor       %{1}2, t0
    and       %{1}2, %{1}1
    xor       %{1}3, %{1}2
    xor       %{1}0, %{1}3
    mov       %{1}2, %{1}1
    or        %{1}1, %{1}0
    xor       t0, %{1}1
    or        %{1}1, t0
    xor       %{1}3, %{1}2
    xor       %{1}1, %{1}3
    and       %{1}3, t0
    xor       t0, %{1}1
    xor       %{1}2, %{1}3
    RENAME    %1, %{1}2, t0, %{1}1, %{1}0, %{1}3
%endmacro

%macro SERPENT_SBOX4 1
    xor       %{1}0, %{1}3
    mov       t0, %{1}1
    xor       %{1}1, %{1}0
    mov       t1, %{1}0
    or        %{1}0, t0
    xor       %{1}0, %{1}3
    or        %{1}3, t1
    xor       %{1}2, %{1}3
    xor       %{1}0, %{1}2
    or        t0, %{1}0
    xor       t0, t1
    xor       t1, %{1}2
    or        t1, %{1}0
    xor       %{1}1, t1
    and       t1, %{1}1
    xor       t1, %{1}2
    RENAME    %1, %{1}0, t1, %{1}1, t0, %{1}3, %{1}2
%endmacro

%macro SERPENT_SBOX5 1
    xor       %{1}0, %{1}1
    mov       t0, %{1}0
    or        %{1}0, %{1}3
    xor       %{1}0, %{1}1
    or        %{1}1, t0
    xor       %{1}1, %{1}2
    mov       %{1}2, %{1}0
    and       %{1}0, %{1}1
    xor       t0, %{1}0
    xor       %{1}2, %{1}1
    xor       %{1}1, %{1}3
    xor       %{1}3, t0
    and       %{1}0, %{1}3
    xor       %{1}0, %{1}1
    or        %{1}1, %{1}2
    xor       %{1}1, t0
    RENAME    %1, %{1}2, %{1}1, %{1}3, %{1}0, t0
%endmacro

%macro SERPENT_SBOX6 1
    mov       t0, %{1}3
    and       %{1}3, %{1}0
    xor       t0, %{1}0
    mov       t1, %{1}1
    xor       %{1}1, t0
    xor       %{1}2, %{1}3
    xor       %{1}0, %{1}1
    xor       t1, %{1}2
    and       t0, t1
    xor       %{1}0, t0
    mov       t0, %{1}2
    or        %{1}2, %{1}0
    xor       %{1}2, %{1}1
    and       %{1}1, %{1}0
    xor       t0, %{1}1
    xor       %{1}0, %{1}2
    RENAME    %1, %{1}0, t1, %{1}2, t0, %{1}3, %{1}1
%endmacro

%macro SERPENT_SBOX7 1
    mov       t0, %{1}1
    or        %{1}1, %{1}2
    xor       %{1}1, %{1}3
    xor       t0, %{1}1
    or        %{1}3, %{1}2
    xor       %{1}2, %{1}1
    mov       t1, %{1}2
    or        %{1}2, t0
    and       %{1}2, %{1}0
    xor       %{1}3, %{1}2
    or        %{1}0, t0
    xor       t1, %{1}0
    mov       %{1}0, %{1}3
    or        %{1}3, t1
    xor       t0, %{1}3
    xor       %{1}2, %{1}1
    xor       %{1}0, t0
    xor       t0, t1
    RENAME    %1, t0, %{1}2, %{1}0, t1, %{1}3, %{1}1
%endmacro

%macro SERPENT_INVERSE0 1
    mov       t0, %{1}0
    xor       %{1}0, %{1}1
    mov       t1, %{1}3
    and       %{1}3, %{1}0
    xor       %{1}3, %{1}1
    and       %{1}1, t0
    xor       %{1}1, %{1}2
    xor       t1, %{1}1
    xor       %{1}3, t1
    xor       %{1}0, t1
    mov       %{1}2, %{1}3
    or        %{1}3, %{1}0
    xor       %{1}3, %{1}1
    and       %{1}1, %{1}2
    xor       %{1}1, %{1}0
    xor       %{1}2, %{1}1
    RENAME    %1, %{1}1, %{1}3, t1, %{1}2, t0, %{1}0
%endmacro

%macro SERPENT_INVERSE1 1
    mov       t0, %{1}3
    xor       %{1}3, %{1}1
    and       %{1}1, %{1}3
    xor       %{1}1, %{1}0
    or        %{1}0, %{1}3
    xor       t0, %{1}0
    xor       %{1}3, t0
    xor       t0, %{1}2
    xor       %{1}2, %{1}1
    mov       %{1}0, t0
    or        t0, %{1}2
    xor       t0, %{1}3
    and       %{1}3, %{1}0
    xor       %{1}1, %{1}3
    xor       %{1}0, t0
    RENAME    %1, t0, %{1}0, %{1}1, %{1}2, %{1}3
%endmacro

%macro SERPENT_INVERSE2 1
    xor       %{1}2, %{1}1
    mov       t0, %{1}2
    or        %{1}2, %{1}3
    xor       %{1}2, %{1}1
    xor       %{1}3, %{1}0
    mov       %{1}1, %{1}2
    and       %{1}2, %{1}3
    xor       %{1}2, t0
    xor       %{1}0, %{1}2
    mov       t0, %{1}1
    and       %{1}1, %{1}0
    xor       %{1}3, %{1}1
    mov       %{1}1, %{1}2
    and       %{1}2, %{1}3
    xor       %{1}2, t0
    xor       t0, %{1}0
    RENAME    %1, %{1}3, t0, %{1}1, %{1}2, %{1}0
%endmacro

%macro SERPENT_INVERSE3 1
    xor       %{1}2, %{1}1
    mov       t0, %{1}1
    and       %{1}1, %{1}2
    xor       %{1}0, %{1}1
    xor       t0, %{1}3
    mov       %{1}1, %{1}0
    or        %{1}0, t0
    xor       %{1}0, %{1}3
    or        %{1}3, %{1}1
    xor       %{1}2, %{1}3
    xor       %{1}1, %{1}2
    and       %{1}3, %{1}1
    xor       t0, %{1}3
    xor       %{1}1, %{1}0
    and       %{1}1, %{1}2
    xor       %{1}3, %{1}1
    xor       %{1}1, %{1}0
    RENAME    %1, %{1}2, %{1}1, t0, %{1}3, %{1}0
%endmacro

%macro SERPENT_INVERSE4 1
    mov       t0, %{1}2
    and       %{1}2, %{1}3
    xor       %{1}1, %{1}2
    mov       %{1}2, %{1}0
    or        %{1}0, %{1}1
    mov       t1, %{1}0
    xor       %{1}0, %{1}3
    and       t1, %{1}3
    xor       %{1}1, t0
    mov       %{1}3, %{1}2
    xor       %{1}2, %{1}1
    xor       t1, %{1}2
    and       %{1}3, t1
    xor       %{1}3, t0
    xor       %{1}2, %{1}3
    or        %{1}3, %{1}0
    xor       %{1}3, %{1}1
    xor       %{1}0, t1
    RENAME    %1, t1, %{1}2, %{1}3, %{1}0, t0, %{1}1
%endmacro

%macro SERPENT_INVERSE5 1
    mov       t0, %{1}1
    xor       %{1}1, %{1}0
    mov       t1, %{1}3
    and       %{1}3, %{1}0
    xor       %{1}3, %{1}1
    xor       %{1}2, %{1}3
    or        %{1}3, %{1}0
    and       %{1}3, %{1}2
    xor       %{1}3, t1
    and       t0, %{1}3
    xor       %{1}0, %{1}2
    xor       t0, %{1}0
    or        %{1}1, %{1}3
    xor       %{1}0, %{1}1
    mov       %{1}1, %{1}0
    or        %{1}0, t0
    xor       %{1}0, %{1}2
    RENAME    %1, t0, %{1}1, %{1}0, %{1}3, t1, %{1}2
%endmacro

%macro SERPENT_INVERSE6 1
    mov       t0, %{1}0
    xor       %{1}0, %{1}2
    or        %{1}0, %{1}3
    xor       t0, %{1}0
    xor       %{1}0, %{1}2
    mov       %{1}2, t0
    and       t0, %{1}0
    xor       t0, %{1}1
    xor       %{1}3, t0
    and       %{1}1, %{1}3
    xor       %{1}1, %{1}2
    xor       %{1}0, %{1}3
    xor       %{1}3, %{1}1
    or        %{1}2, %{1}0
    xor       %{1}2, t0
    RENAME    %1, %{1}1, %{1}0, %{1}2, %{1}3, t0
%endmacro

%macro SERPENT_INVERSE7 1
    xor       %{1}3, %{1}2
    mov       t0, %{1}0
    or        %{1}0, %{1}2
    xor       %{1}1, %{1}0
    mov       %{1}0, %{1}1
    or        %{1}1, %{1}2
    xor       t0, %{1}1
    and       %{1}1, %{1}3
    xor       %{1}1, %{1}0
    xor       %{1}1, t0
    or        t0, %{1}3
    xor       t0, %{1}2
    mov       %{1}2, t0
    and       t0, %{1}0
    xor       t0, %{1}3
    mov       %{1}3, %{1}1
    and       %{1}1, t0
    xor       %{1}0, %{1}1
    xor       %{1}1, %{1}2
    RENAME    %1, %{1}0, %{1}3, %{1}1, t0, %{1}2
%endmacro
; Serpent's 32 rounds, unrolled, on registers of any kind.
;
; A block is named by a prefix: with x, its words are x0 to x3. Names move between registers at
; assembly time, so that no instruction is spent putting a result back. The including file names
; the words and the temporaries, t0 and on, includes a set of two-operand circuits, and supplies
;
;     ADD_SUBKEY  block, index
;     TRANSFORM   block, index    the linear transform, with that subkey before its last rotations
;     UNTRANSFORM block, index    its inverse, if the kernel decrypts


%define words(block) block %+ 0, block %+ 1, block %+ 2, block %+ 3

; Gives block %1 the registers %2 to %5, and the temporaries the rest.
%macro RENAME 5-*
    %xdefine %{1}0 %2
    %xdefine %{1}1 %3
    %xdefine %{1}2 %4
    %xdefine %{1}3 %5
    %assign %%t 0
    %rep %0 - 5
        %xdefine t%[%%t] %6
        %assign %%t %%t + 1
        %rotate 1
    %endrep
%endmacro

; Step %2, from 0 to 31, of encrypting block %1.
%macro ENCRYPT_STEP 2
    %assign %%box %2 % 8
    %if %2 == 0
        ADD_SUBKEY %1, 0
    %endif
    SERPENT_SBOX%[%%box] %1
    %if %2 < SERPENT_ROUNDS - 1
        TRANSFORM %1, %2 + 1
    %else
        ADD_SUBKEY %1, SERPENT_ROUNDS
    %endif
%endmacro

%macro DECRYPT_STEP 2
    %assign %%round SERPENT_ROUNDS - 1 - %2
    %assign %%box %%round % 8
    %if %2 == 0
        ADD_SUBKEY %1, SERPENT_ROUNDS
    %endif
    SERPENT_INVERSE%[%%box] %1
    %if %%round > 0
        UNTRANSFORM %1, %%round
    %else
        ADD_SUBKEY %1, 0
    %endif
%endmacro

; Takes blocks through the cipher, a round of each in turn.
;   %1      ENCRYPT or DECRYPT
;   %2, %3  one block or two
%macro ROUNDS 2-3
    %assign %%step 0
    %rep SERPENT_ROUNDS
        %{1}_STEP %2, %%step
        %if %0 == 3
            %{1}_STEP %3, %%step
        %endif
        %assign %%step %%step + 1
    %endrep
%endmacro

; Half %2, 0 or 1, of encrypting block %1, for a kernel with other work to put between the halves.
%macro ENCRYPT_HALF 2
    %assign %%step %2 * SERPENT_ROUNDS / 2
    %rep SERPENT_ROUNDS / 2
        ENCRYPT_STEP %1, %%step
        %assign %%step %%step + 1
    %endrep
%endmacro
; Serpent's rounds on general registers. The subkeys of block x are at x_schedule, and so on.
;
; An including file first defines WOVEN if each register holds two streams' words, bit by bit, and
; the subkeys do too.


%ifdef WOVEN
    %assign BIT 2                       ; the register's bits for one bit of a word
%else
    %assign BIT 1
%endif

%define subkey(block, index, n) [block %+ _schedule + ((index) * SERPENT_SUBKEY + 4 * n) * BIT]

%macro ADD_SUBKEY 2
    xor     %{1}0, subkey(%1, %2, 0)
    xor     %{1}1, subkey(%1, %2, 1)
    xor     %{1}2, subkey(%1, %2, 2)
    xor     %{1}3, subkey(%1, %2, 3)
%endmacro

; As RENAME, but moves the words into those registers, so that a loop can carry the block.
%macro SETTLE 5-*
    %xdefine %%names %{1:-1}
    %xdefine %%block %1
    %assign %%n 0
    %rep 4
        %rotate 1
        %xdefine %%word %[%%block]%[%%n]
        %xdefine %%move mov
        %assign %%later %%n
        %rep 3 - %%n
            %assign %%later %%later + 1
            %ifidn %[%%block]%[%%later], %1
                %xdefine %%move xchg
                %xdefine %[%%block]%[%%later] %%word
            %endif
        %endrep
        %ifnidn %%word, %1
            %%move  %1, %%word
        %endif
        %assign %%n %%n + 1
    %endrep
    RENAME  %%names
%endmacro

%if POINTER == 8
%else
%endif
; Serpent's linear transform on x86-64, for block %1 and the subkey %2.
;
; One block is limited by its longest path, and comes near that limit only if urgent instructions
; seldom meet at one ALU. Of the orders that do the same work, these were the fastest on Zen 3.

; Words 0 and 2 take their subkey while they wait for words 1 and 3, which in turn are ready two
; cycles before them.
%macro TRANSFORM 2
    rol     %{1}0, 13 * BIT
    rol     %{1}2, 3 * BIT
    xor     %{1}1, %{1}0
    xor     %{1}3, %{1}2
    mov     t0, subkey(%1, %2, 0)
    xor     %{1}1, %{1}2
    mov     t1, %{1}0
    shl     t1, 3 * BIT
    xor     %{1}3, t1
    xor     t0, %{1}0
    xor     %{1}2, subkey(%1, %2, 2)
    rol     %{1}1, 1 * BIT
    rol     %{1}3, 7 * BIT
    mov     t1, %{1}1
    shl     t1, 7 * BIT
    mov     %{1}0, subkey(%1, %2, 1)
    xor     t0, %{1}1
    xor     %{1}2, %{1}3
    xor     %{1}1, %{1}0
    mov     %{1}0, %{1}3
    xor     %{1}3, subkey(%1, %2, 3)
    xor     %{1}2, t1
    xor     %{1}0, t0
    rol     %{1}0, 5 * BIT
    rol     %{1}2, 22 * BIT
%endmacro

; Not for woven blocks.
%macro UNTRANSFORM 2
    ror     %{1}0, 5
    ror     %{1}2, 22
    xor     %{1}3, subkey(%1, %2, 3)
    xor     %{1}0, subkey(%1, %2, 0)
    xor     %{1}1, subkey(%1, %2, 1)
    xor     %{1}2, %{1}3
    mov     t0, %{1}1
    shl     t0, 7
    xor     %{1}0, %{1}3
    xor     %{1}0, %{1}1
    mov     t1, %{1}0
    shl     t1, 3
    ror     %{1}1, 1
    xor     %{1}2, t0
    ror     %{1}3, 7
    xor     %{1}1, %{1}0
    xor     %{1}2, subkey(%1, %2, 2)
    xor     %{1}1, %{1}2
    ror     %{1}0, 13
    mov     t0, %{1}2
    ror     %{1}2, 3
    xor     %{1}3, t1
    xor     %{1}3, t0
%endmacro
