; Serpent's 32 rounds, unrolled, with each of the block's four words in one register of any kind.
;
; The words are w0 to w3, and the temporaries t0 and on. Those names move between registers at
; assembly time, so that no instruction is spent putting a result back. A kernel gives them their
; first registers with RENAME, and chooses its circuits by including one gen/serpent_scalar_*.inc.
;
; Needs:   the hooks
; Defines: RENAME, block_words, SCALAR_ENCRYPT, SCALAR_DECRYPT
;
; Hooks:
;   RENAME registers    names the words, then the temporaries. The circuits call this file's.
;   SCALAR_SBOX n       applies S(x) ^ S(0) for S-box n
;   SCALAR_INVERSE n    undoes that
;   ADD_SUBKEY index    XORs that subkey into the block
;   TRANSFORM index     the linear transform, with that subkey before its last two rotations
;   UNTRANSFORM index   undoes that. Only a kernel that decrypts needs it.

%ifndef SERPENT_SCALAR_ROUNDS_INC
%define SERPENT_SCALAR_ROUNDS_INC

%include "serpent/schedule.inc"

%define block_words w0, w1, w2, w3

; Gives the words the first four of these registers, and the temporaries the rest.
%macro RENAME 4-*
    %xdefine w0 %1
    %xdefine w1 %2
    %xdefine w2 %3
    %xdefine w3 %4
    %assign %%t 0
    %rep %0 - 4
        %xdefine t%[%%t] %5
        %assign %%t %%t + 1
        %rotate 1
    %endrep
%endmacro

; Encrypts the block. A kernel with other work to put between the rounds names the first and the
; last that it wants here.
%macro SCALAR_ENCRYPT 0-2 0, SERPENT_ROUNDS - 1
    %if %1 == 0
        ADD_SUBKEY 0
    %endif
    %assign %%round %1
    %rep %2 - %1 + 1
        SCALAR_SBOX %%round % 8
        %assign %%round %%round + 1
        %if %%round < SERPENT_ROUNDS
            TRANSFORM %%round
        %else
            ADD_SUBKEY SERPENT_ROUNDS
        %endif
    %endrep
%endmacro

%macro SCALAR_DECRYPT 0
    ADD_SUBKEY SERPENT_ROUNDS
    %assign %%round SERPENT_ROUNDS
    %rep SERPENT_ROUNDS
        %assign %%round %%round - 1
        SCALAR_INVERSE %%round % 8
        %if %%round > 0
            UNTRANSFORM %%round
        %else
            ADD_SUBKEY 0
        %endif
    %endrep
%endmacro

%endif
