; Serpent's plain schedule is 33 subkeys of four words. They supply the S(0) that the circuits leave out, and
; subkeys 1 to 31 go in before the linear transform's last two rotations.
%assign SERPENT_ROUNDS 32
%assign SERPENT_SUBKEY 16
%assign GOLDEN_RATIO   0x9e3779b9       ; of the key schedule
