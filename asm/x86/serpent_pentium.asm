; Serpent, one block at a time, for the two in-order pipes of the Pentium and the Pentium MMX.
;
; A round is 15 clocks for the linear transform and the subkey, and about 9 for the S-box. The
; circuits are searched together with their order, for the fewest clocks in six registers. The
; rounds are unrolled: each entry point is about 3 KiB, so it fits the Pentium's 8 KiB of code cache
; beside the key set-up.
;
; Leaks: nothing. No branch or address depends on key or data.

cpu 586

%include "gen/serpent_scalar_pentium.inc"
%include "include/pairs.inc"
%include "serpent/scalar/integer.inc"
%include "serpent/scalar/one_block.inc"
%include "serpent/scalar/rounds.inc"

; Five rotations run alone, and shifts only in U. An XOR from memory would hold both pipes for two
; clocks, so every subkey word is loaded first. Words 0 and 1 are XORed into their subkeys, which
; frees the originals to be shifted without a copy.
%macro TRANSFORM 1
    rol w0, 13
    rol w2, 3
    PAIR {mov t0, subkey_word(%1, 0)},  {xor w1, w2}
    PAIR {xor w3, w2},                  {xor w1, w0}
    PAIR {rol w1, 1},                   {xor t0, w0}
    PAIR {shl w0, 3},                   {mov t1, subkey_word(%1, 2)}
    PAIR {xor w3, w0},                  {xor w2, t1}
    rol w3, 7
    PAIR {mov w0, subkey_word(%1, 1)},  {xor t0, w1}
    PAIR {xor w0, w1},                  {xor t0, w3}
    PAIR {shl w1, 7},                   {xor w2, w3}
    PAIR {mov t1, subkey_word(%1, 3)},  {xor w2, w1}
    xor w3, t1
    rol t0, 5
    rol w2, 22
    RENAME t0, w0, w2, w3, w1, t1
%endmacro

%macro UNTRANSFORM 1
    ror w0, 5
    ror w2, 22
    PAIR {mov t0, subkey_word(%1, 1)},  {mov t1, subkey_word(%1, 3)}
    PAIR {xor w1, t0},                  {xor w3, t1}
    PAIR {mov t0, subkey_word(%1, 0)},  {mov t1, subkey_word(%1, 2)}
    PAIR {xor w0, t0},                  {xor w2, t1}
    PAIR {mov t0, w1},                  {xor w0, w1}
    PAIR {shl t0, 7},                   {xor w0, w3}
    PAIR {ror w1, 1},                   {xor w2, w3}
    ror w3, 7
    PAIR {lea t1, [8 * w0]},            {xor w2, t0}
    PAIR {xor w1, w0},                  {xor w3, t1}
    PAIR {xor w1, w2},                  {xor w3, w2}
    ror w0, 13
    ror w2, 3
%endmacro

; Their contracts are in serpent/scalar/one_block.inc.
SERPENT_ECB         moray_serpent_pentium_encrypt, SCALAR_ENCRYPT
SERPENT_ECB         moray_serpent_pentium_decrypt, SCALAR_DECRYPT
SERPENT_CBC_ENCRYPT moray_serpent_pentium_cbc_encrypt
