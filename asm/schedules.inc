; The plain schedules of c_glue/schedules/. Kernels may assume that they are aligned to 4.

%assign TWOFISH_ROUNDS 16

struc twofish
    .input_whitening:   resd 4
    .output_whitening:  resd 4
    .round_subkeys:     resd 2 * TWOFISH_ROUNDS
    .tables:            resd 4 * 256    ; each key-dependent S-box, times its column of MDS
endstruc

; Serpent's is 33 subkeys of four words. They supply the S(0) that the circuits leave out, and
; subkeys 1 to 31 go in before the linear transform's last two rotations.
%assign SERPENT_ROUNDS 32
%assign SERPENT_SUBKEY 16
