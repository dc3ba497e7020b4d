; Serpent's plain schedule, which is struct serpent_schedule of c_glue/schedules/serpent.h: 33
; subkeys of four words. Key set-up first lengthens the key to a prekey of 132 words, and then takes
; each four through an S-box. The results differ from the paper's subkeys in two ways.
;
; Every circuit computes S(x) ^ S(0), which maps 0 to 0 and so needs no NOT gate. The missing S(0)
; is a constant, and passes through the linear transform as one, so the next subkey supplies it.
;
; Subkeys 1 to 31 go in before the linear transform's last two rotations, where the XOR does not
; lengthen the longest path. So their words 0 and 2 are stored rotated back.
;
; Needs:   nothing
; Defines: SERPENT_ROUNDS, SERPENT_SUBKEY, GOLDEN_RATIO

%ifndef SERPENT_SCHEDULE_INC
%define SERPENT_SCHEDULE_INC

%assign SERPENT_ROUNDS 32
%assign SERPENT_SUBKEY 16               ; bytes
%assign GOLDEN_RATIO   0x9e3779b9       ; goes into each word of the prekey

%endif
