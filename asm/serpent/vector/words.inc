; Serpent's rounds on vectors, for every width and layout.
;
; A word is one of Serpent's four 32-bit words, for a whole batch. It fills PARTS registers: word x0
; is x0_0, x0_1 and so on. Each operation goes through all the parts in turn, so that neighbouring
; instructions are independent. The state is x0 to x3, and y0 to y3 are spare. Names move between
; registers at assembly time, so that no instruction is spent putting a result back.
;
; The including file sets VECTOR, PARTS and SUBKEY_SIZE. Before it uses WORD_ROUNDS, it supplies
;
;     next_subkey             a general register
;     BEGIN_ROUNDS            turns the blocks into words, and adds the subkey at next_subkey
;     SUBSTITUTE circuit      applies an S-box to the words
;     TRANSFORM, UNTRANSFORM  the linear transform and its inverse, with the subkey at next_subkey
;     END_ROUNDS              adds the subkey at next_subkey, and turns the words into blocks

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/vector.inc"

%ifdef HAS_AVX512
    %include "gen/serpent_ternary.inc"
%elif VECTOR == 32 && PARTS == 1        ; one chain, which leaves units to spare
    %include "gen/serpent_short_paths.inc"
%elif VECTOR == 32
    %include "gen/serpent_three_operand.inc"
%else
    %include "gen/serpent_few_copies.inc"
%endif

%assign first_part      0
%assign parts_at_once   PARTS

; Repeats a line for each `part`, in which of(word) stands for that part's register.
%macro EACH_PART 1+
    %assign part first_part
    %define of(word) word %+ _ %+ part
    %rep parts_at_once
        %1
        %assign part part + 1
    %endrep
    %undef of
    %undef part
%endmacro

; Takes the parts through macro %1 two at a time. With all four in step, the CPU would see long runs
; of rotations, which only half of its vector units can do.
%macro IN_PAIRS 1
    %if PARTS == 4
        %assign parts_at_once 2
        %1
        %assign first_part 2
        %1
        %assign first_part 0
        %assign parts_at_once PARTS
    %else
        %1
    %endif
%endmacro

; Gates, which take the result first ---------------------------------------------------------------

%macro COPY_WORD 2
    EACH_PART vmovdqa of(%1), of(%2)
%endmacro

%macro AND_WORD 3
    EACH_PART vpand of(%1), of(%2), of(%3)
%endmacro

%macro ANDN_WORD 3
    EACH_PART vpandn of(%1), of(%2), of(%3)
%endmacro

%macro OR_WORD 3
    EACH_PART vpor of(%1), of(%2), of(%3)
%endmacro

%macro XOR_WORD 3
    EACH_PART vpxor of(%1), of(%2), of(%3)
%endmacro

%macro TERNARY_WORD 4                   ; %1 = the function %4 of %1, %2 and %3
    EACH_PART vpternlogd of(%1), of(%2), of(%3), %4
%endmacro

; %1 ^= %2 ^ %3, where %3 is ready last. It may clobber y1, and %3 if that is y0.
%macro XOR_BOTH 3
    %ifdef HAS_AVX512
        ; Zen 4 takes twice as long over a vpternlogd that does not overwrite its latest operand.
        %ifidn %3, y0
            %define %%sum y0
        %else
            %define %%sum y1
            COPY_WORD y1, %3
        %endif
        TERNARY_WORD %[%%sum], %1, %2, 0x96
        NAME_WORD   old, %1
        NAME_WORD   %1, %[%%sum]
        NAME_WORD   %[%%sum], old
    %else
        XOR_WORD %1, %1, %2
        XOR_WORD %1, %1, %3
    %endif
%endmacro

; Names --------------------------------------------------------------------------------------------

; Makes %1 a name for the registers that word %2 now has.
%macro NAME_WORD 2
    %assign %%part first_part
    %rep parts_at_once
        %xdefine %{1}_%[%%part] %{2}_%[%%part]
        %assign %%part %%part + 1
    %endrep
%endmacro

; Names the eight words %2 to %9 with the prefix %1, as in %{1}x0.
%macro NAME_WORDS 9
    NAME_WORD %{1}x0, %2
    NAME_WORD %{1}x1, %3
    NAME_WORD %{1}x2, %4
    NAME_WORD %{1}x3, %5
    NAME_WORD %{1}y0, %6
    NAME_WORD %{1}y1, %7
    NAME_WORD %{1}y2, %8
    NAME_WORD %{1}y3, %9
%endmacro

%define all_words(p) p %+ x0, p %+ x1, p %+ x2, p %+ x3, p %+ y0, p %+ y1, p %+ y2, p %+ y3

; These become x0 to x3 and y0 to y3.
%macro RENAME_WORDS 8
    NAME_WORDS new_, %{1:8}
    NAME_WORDS , all_words(new_)
%endmacro

; At home, the words fill the registers in order, from v0 up.
%macro NAME_HOMES 8
    %assign %%register 0
    %rep 8
        %assign %%part 0
        %rep PARTS
            %xdefine %{1}_%[%%part] v%[%%register]
            %assign %%register %%register + 1
            %assign %%part %%part + 1
        %endrep
        %rotate 1
    %endrep
%endmacro

NAME_HOMES all_words(home_)
RENAME_WORDS all_words(home_)

; Moves part %2 of x%1 home. Whatever part of the state is there makes way, into y0_0.
%macro MOVE_HOME 2
    %xdefine %%home home_x%1_%2
    %ifnidn x%1_%2, %%home
        %assign %%n 0
        %rep 4 * PARTS
            %assign %%word %%n / PARTS
            %assign %%part %%n % PARTS
            %ifidn x%[%%word]_%[%%part], %%home
                vmovdqa y0_0, %%home
                %xdefine x%[%%word]_%[%%part] y0_0
            %endif
            %assign %%n %%n + 1
        %endrep
        vmovdqa %%home, x%1_%2
        %xdefine y0_0 x%1_%2
        %xdefine x%1_%2 %%home
    %endif
%endmacro

; Moves the state home, so that a loop can carry it.
%macro SETTLE_WORDS 0
    %assign %%n 0
    %rep 4 * PARTS
        %assign %%word %%n / PARTS
        %assign %%part %%n % PARTS
        MOVE_HOME %[%%word], %[%%part]
        %assign %%n %%n + 1
    %endrep
    RENAME_WORDS all_words(home_)
%endmacro

; Rounds -------------------------------------------------------------------------------------------

; The whole cipher, as a loop of eight rounds, which is small enough for a cache of decoded
; instructions.
;   %1      ENCRYPT or DECRYPT
;   %2      the last subkey's address, as a register or in memory. next_subkey has the first's.
;   %3      optional: a macro to put after each S-box, which is given the round's place in the loop
%macro WORD_ROUNDS 2-3
    BEGIN_ROUNDS
    SETTLE_WORDS
.eight_rounds:
    %assign %%place 0
    %rep 8
        %ifidn %1, ENCRYPT
            SUBSTITUTE SERPENT_SBOX%[%%place]
            add     next_subkey, SUBKEY_SIZE
        %else
            %assign %%box 7 - %%place
            SUBSTITUTE SERPENT_INVERSE%[%%box]
            sub     next_subkey, SUBKEY_SIZE
        %endif
        %if %0 == 3
            %3      %%place
        %endif
        %if %%place == 7
            NAME_WORDS last_, x0, x1, x2, x3, y0, y1, y2, y3
            cmp     next_subkey, %2
            je      .last_subkey
        %endif
        %ifidn %1, ENCRYPT
            TRANSFORM
        %else
            UNTRANSFORM
        %endif
        %assign %%place %%place + 1
    %endrep
    SETTLE_WORDS
    jmp     .eight_rounds
.last_subkey:
    RENAME_WORDS all_words(last_)
    END_ROUNDS
%endmacro
