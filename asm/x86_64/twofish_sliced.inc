; Twofish's rounds on 32 blocks in AVX2 registers: see twofish_avx2.asm. The including file defines
;   schedule, frame     as in wide_modes.inc
;   half                a register for the offset in a quad of the two words that change
;   subkeys             one for the address of this round's
;   scratch             one more, which BETWEEN_STEPS may clobber
;   BETWEEN_STEPS       which comes eight times a round, and keeps the vector registers

%assign VECTOR 32
%include "vector.inc"

; The derived schedule.
struc sliced
    .sboxes:    resb 4 * 256            ; times x^-2, in 16-byte rows: see LOOK_UP and MDS
    .subkeys:   resb twofish.tables     ; as in the plain schedule
endstruc

%assign QUAD 4 * VECTOR                 ; eight blocks; between rounds, one vector for each word

struc core
    .state:     resb 4 * QUAD
    .planes:    resb 3 * 2 * VECTOR     ; for S-boxes 1 to 3, a plane of each g function
endstruc

%assign BATCH           32
%assign GROUP_VECTORS   8
%assign CORE_FRAME      core_size

%macro PUT_VECTOR 2
    vmovdqa     [frame + core.state + %2], %1
%endmacro
%macro GET_VECTOR 2
    vmovdqa     %1, [frame + core.state + %2]
%endmacro
%define PUT_GROUP EACH_VECTOR PUT_VECTOR,
%define GET_GROUP EACH_VECTOR GET_VECTOR,

%define state(quad, vector) [frame + core.state + (quad) * QUAD + vector * VECTOR]
%define changing(quad, word) [frame + half + core.state + (quad) * QUAD + word * VECTOR]
%define plane(box, g) [frame + core.planes + (2 * (box - 1) + g) * VECTOR]
%define sbox_row(box, number) [schedule + sliced.sboxes + 256 * box + 16 * (number)]

; The two g functions' values: four vectors of words, or four planes of bytes.
%define a0 ymm0
%define a1 ymm1
%define a2 ymm2
%define a3 ymm3
%define b0 ymm4
%define b1 ymm5
%define b2 ymm6
%define b3 ymm7
%define a_all a0, a1, a2, a3
%define b_all b0, b1, b2, b3

%define t0 ymm8
%define t1 ymm9
%define t2 ymm10
%define t3 ymm11
%define t4 ymm12
%define t5 ymm13
%define t6 ymm14
%define t7 ymm15
%define temporaries t0, t1, t2, t3

CONSTANTS
low_six_bits:   times VECTOR db 0x3f
one_row:        times VECTOR db 16
mds_modulus:    times VECTOR db 0x69

; The S-boxes --------------------------------------------------------------------------------------

; vpshufb reads one 16-byte row, and gives 0 for a negative index. Take a byte's low six bits, and
; subtract 16 before each row of a quarter of the S-box: the rows up to the byte's own all answer,
; and the later ones give 0. Each row is stored XORed with the one before, so the answers sum to the
; wanted entry. The four quarters share the indices, and the top two bits then choose among them.

%define index_a t0
%define index_b t1
%define row     t2
%define found   t3
%define sum_a0  a1
%define sum_a1  a2
%define sum_a2  t4
%define sum_a3  t5
%define sum_b0  b1
%define sum_b1  b2
%define sum_b2  t6
%define sum_b3  t7

; Replaces each byte of %1 by that of %2, %3, %4 or %5, as its top two bits say.
%macro CHOOSE_QUARTER 5
    vpblendvb   %2, %2, %4, %1
    vpblendvb   %3, %3, %5, %1
    vpaddb      %1, %1, %1
    vpblendvb   %1, %2, %3, %1
%endmacro

; Both g functions go through an S-box together, so that each row is loaded once.
;   %1      the S-box
;   %2, %3  in, out     two of a0, a3, b0 and b3. Those four are all that it does not clobber.
%macro LOOK_UP 3
    vpand       index_a, %2, [low_six_bits]
    vpand       index_b, %3, [low_six_bits]
    %assign %%step 0
    %rep 4
        %if %%step > 0
            vpsubb  index_a, index_a, [one_row]
            vpsubb  index_b, index_b, [one_row]
        %endif
        %assign %%quarter 0
        %rep 4
            vbroadcasti128 row, sbox_row(%1, 4 * %%quarter + %%step)
            %if %%step == 0
                vpshufb sum_a%[%%quarter], row, index_a
                vpshufb sum_b%[%%quarter], row, index_b
            %else
                vpshufb found, row, index_a
                vpshufb row, row, index_b
                vpxor   sum_a%[%%quarter], sum_a%[%%quarter], found
                vpxor   sum_b%[%%quarter], sum_b%[%%quarter], row
            %endif
            %assign %%quarter %%quarter + 1
        %endrep
        %assign %%step %%step + 1
    %endrep
    CHOOSE_QUARTER %2, sum_a0, sum_a1, sum_a2, sum_a3
    CHOOSE_QUARTER %3, sum_b0, sum_b1, sum_b2, sum_b3
%endmacro

; Takes the words of both g functions' inputs in a and b, and leaves there the four S-boxes' planes.
; The second input is due a rotation by 8 bits, which only changes the S-box that each plane meets.
%macro SUBSTITUTE 0
    SPLIT_BYTES a_all, temporaries
    SPLIT_BYTES b_all, temporaries
    STORE_PLANES 1, a1, b0
    STORE_PLANES 2, a2, b1
    STORE_PLANES 3, a3, b2

    BETWEEN_STEPS
    LOOK_UP     0, a0, b3
    vmovdqa     b0, b3                  ; plane 0 of both now stays in a0 and b0
    %assign %%box 1
    %rep 3
        BETWEEN_STEPS
        LOAD_PLANES %%box, a3, b3
        LOOK_UP     %%box, a3, b3
        %if %%box < 3
            STORE_PLANES %%box, a3, b3
        %endif
        %assign %%box %%box + 1
    %endrep
    LOAD_PLANES 1, a1, b1
    LOAD_PLANES 2, a2, b2
%endmacro

%macro STORE_PLANES 3                   ; S-box, two planes
    vmovdqa     plane(%1, 0), %2
    vmovdqa     plane(%1, 1), %3
%endmacro

%macro LOAD_PLANES 3
    vmovdqa     %2, plane(%1, 0)
    vmovdqa     %3, plane(%1, 1)
%endmacro

; MDS ----------------------------------------------------------------------------------------------

; The matrix holds 01, 5B = 1 + x^-2 and EF = 1 + x^-1 + x^-2. The S-boxes are stored times x^-2,
; which makes these x^2, x^2 + 1 and x^2 + x + 1, so doubling is the only multiplication. For planes
; z0 to z3 with sum s, and with c = (x^2 + 1) s, the result is
;
;     c + x z1 + z0,   c + x (z1 + z2) + z3,   c + x (z0 + z3) + z2,   c + x (z0 + z2) + z1.
;
; DOUBLE saves an instruction by being wrong by a constant, which occurs twice in each and cancels.

%define modulus t7

; %1 = x * %2 + 0x69. vpshufb gives the constant where the top bit is clear.
%macro DOUBLE 2
    vpshufb     t6, modulus, %2
    vpaddb      %1, %2, %2
    vpxor       %1, %1, t6
%endmacro

%macro MDS 4                            ; z0 to z3, in and out
    vpxor       t1, %2, %3
    vpxor       t2, %1, %4
    vpxor       t3, %1, %3
    vpxor       t4, t1, t2              ; s
    DOUBLE      t0, %2
    DOUBLE      t1, t1
    DOUBLE      t2, t2
    DOUBLE      t3, t3
    vpxor       t5, t1, t2              ; x s
    DOUBLE      t5, t5
    vpxor       t0, t0, %1
    vpxor       t1, t1, %4
    vpxor       t2, t2, %3
    vpxor       t3, t3, %2
    vpxor       t5, t5, t4              ; c
    vpxor       %1, t0, t5
    vpxor       %2, t1, t5
    vpxor       %3, t2, t5
    vpxor       %4, t3, t5
%endmacro

; Rounds -------------------------------------------------------------------------------------------

%macro ROL_1 1
    vpsrld      t6, %1, 31
    vpaddd      %1, %1, %1
    vpor        %1, %1, t6
%endmacro

%macro ROR_1 1
    vpslld      t6, %1, 31
    vpsrld      %1, %1, 1
    vpor        %1, %1, t6
%endmacro

; Each takes F's two words in %1 and %2, and leaves there the new values of the words at %3 and %4.
%macro ENCRYPT_WORDS 4
    vmovdqa     t2, %4
    ROL_1       t2
    vpxor       %1, %1, %3
    vpxor       %2, %2, t2
    ROR_1       %1
%endmacro

%macro DECRYPT_WORDS 4
    ENCRYPT_WORDS %2, %1, %4, %3
%endmacro

; a and b hold the half that the last round changed, and are left with the one that this changes.
;   %1      ENCRYPT_WORDS or DECRYPT_WORDS
%macro ROUND 1
    SUBSTITUTE
    BETWEEN_STEPS
    vmovdqa     modulus, [mds_modulus]
    MDS         a_all
    MDS         b_all
    BETWEEN_STEPS
    JOIN_BYTES  a_all, temporaries
    JOIN_BYTES  b_all, temporaries

    vpbroadcastd t0, [subkeys]
    vpbroadcastd t1, [subkeys + 4]
    %assign %%n 0
    %rep 4
        vpaddd      a%[%%n], a%[%%n], b%[%%n]
        vpaddd      b%[%%n], b%[%%n], t1
        vpaddd      b%[%%n], b%[%%n], a%[%%n]
        vpaddd      a%[%%n], a%[%%n], t0
        %1          a%[%%n], b%[%%n], changing(%%n, 0), changing(%%n, 1)
        vmovdqa     changing(%%n, 0), a%[%%n]
        vmovdqa     changing(%%n, 1), b%[%%n]
        %if %%n % 2
            BETWEEN_STEPS
        %endif
        %assign %%n %%n + 1
    %endrep
%endmacro

; The cores ----------------------------------------------------------------------------------------

; Turns the 32 blocks at core.state into their results, in the same places.
;   %1      the name
;   %2      ENCRYPT_WORDS or DECRYPT_WORDS
;   %3, %4  the first round, and the step to the next
;   %5, %6  the first and last whitening
%macro CORE 6
SUBROUTINE %1
    vbroadcasti128 t4, [schedule + sliced.subkeys + %5]
    %assign %%n 0
    %rep 4
        vpxor       a%[%%n], t4, state(%%n, 0)
        vpxor       b%[%%n], t4, state(%%n, 1)
        vpxor       t5, t4, state(%%n, 2)
        vpxor       t6, t4, state(%%n, 3)
        TRANSPOSE_WORDS a%[%%n], b%[%%n], t5, t6, temporaries
        vmovdqa     state(%%n, 0), a%[%%n]
        vmovdqa     state(%%n, 1), b%[%%n]
        vmovdqa     state(%%n, 2), t5
        vmovdqa     state(%%n, 3), t6
        %assign %%n %%n + 1
    %endrep

    %assign %%past %3 + %4 * TWOFISH_ROUNDS
    mov     half, 2 * VECTOR
    lea     subkeys, [schedule + sliced.subkeys + twofish.round_subkeys + 8 * (%3)]
.round:
    ROUND   %2
    xor     half, 2 * VECTOR
    add     subkeys, 8 * %4
    lea     scratch, [schedule + sliced.subkeys + twofish.round_subkeys + 8 * %%past]
    cmp     subkeys, scratch
    jne     .round

    ; The halves come out swapped: the one in a and b goes last.
    vbroadcasti128 t4, [schedule + sliced.subkeys + %6]
    %assign %%n 0
    %rep 4
        vmovdqa     t5, state(%%n, 2)
        vmovdqa     t6, state(%%n, 3)
        TRANSPOSE_WORDS t5, t6, a%[%%n], b%[%%n], temporaries
        vpxor       t5, t5, t4
        vpxor       t6, t6, t4
        vpxor       a%[%%n], a%[%%n], t4
        vpxor       b%[%%n], b%[%%n], t4
        vmovdqa     state(%%n, 0), t5
        vmovdqa     state(%%n, 1), t6
        vmovdqa     state(%%n, 2), a%[%%n]
        vmovdqa     state(%%n, 3), b%[%%n]
        %assign %%n %%n + 1
    %endrep
END_SUBROUTINE
%endmacro

%macro DECRYPT_CORE 1
    CORE    %1, DECRYPT_WORDS, TWOFISH_ROUNDS - 1, -1, \
            twofish.output_whitening, twofish.input_whitening
%endmacro
