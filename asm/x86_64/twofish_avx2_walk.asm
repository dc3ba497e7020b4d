; Constant-time zero keying on AVX2, with no S-boxes in memory. It takes one to eight blocks in the
; time of one.
;
; narrow/walk.inc has g and its design, and narrow/rounds.inc the rest. Tuned on Zen 3.
;
; Leaks: nothing but the key's length. No branch or address depends on key or data.

%assign VECTOR      32
%assign BATCH       8
%assign SUBKEYS     0
%define KEY_FRAME   walk_size

%include "twofish/direction.inc"
%include "twofish/narrow/rounds.inc"
%include "twofish/narrow/walk.inc"

WALK_SUBROUTINE

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is any positive number, and `output` may be `input`.
; CBC also takes uint8_t iv[16], and leaves the last ciphertext block there.
NARROW_ECB         moray_twofish_avx2_walk_encrypt,     ENCRYPTING, PREPARE_WALK
NARROW_ECB         moray_twofish_avx2_walk_decrypt,     DECRYPTING, PREPARE_WALK
NARROW_CBC_ENCRYPT moray_twofish_avx2_walk_cbc_encrypt, PREPARE_WALK
