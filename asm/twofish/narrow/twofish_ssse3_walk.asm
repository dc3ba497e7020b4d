; Constant-time zero and on-the-fly keying on SSSE3, with no S-boxes in memory, in 64-bit and 32-bit
; code. It takes one to four blocks in the time of one.
;
; narrow/walk.inc has g and its design, and narrow/rounds.inc the rest. Tuned on Zen 3.
;
; Leaks: nothing but the key's length. No branch or address depends on key or data.

%assign VECTOR      16
%assign BATCH       4
%assign SUBKEYS     0
%define KEY_FRAME   walk_size

%include "twofish/direction.inc"
%include "twofish/narrow/frame.inc"
%include "twofish/narrow/rounds.inc"
%include "twofish/narrow/walk.inc"
%include "twofish/schedules.inc"
%include "twofish/setup/vector_subkeys.inc"

WALK_SUBROUTINE

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is any positive number, and `output` may be `input`.
; CBC also takes uint8_t iv[16], and leaves the last ciphertext block there.
NARROW_ECB         moray_twofish_ssse3_walk_encrypt,     ENCRYPTING, PREPARE_WALK
NARROW_ECB         moray_twofish_ssse3_walk_decrypt,     DECRYPTING, PREPARE_WALK
NARROW_CBC_ENCRYPT moray_twofish_ssse3_walk_cbc_encrypt, PREPARE_WALK

; On the fly, the contracts are the same. Each call first makes zero keying's schedule in its frame.
%define KEY_FRAME   walk_size + twofish_ct.end

%macro PREPARE_ON_THE_FLY 0
    movdqu  v0, [schedule + twofish_on_the_fly.key]
    movdqu  v1, [schedule + twofish_on_the_fly.key + 16]
    movdqu  v2, [schedule + twofish_on_the_fly.sbox_key]
    mov     ecx, [schedule + twofish_on_the_fly.layers]
    lea     schedule, [frame + narrow.key + walk_size]
    movdqa  [frame], v0
    movdqa  [frame + 16], v1
    movdqa  [schedule + twofish_ct.sbox_key], v2
    mov     [schedule + twofish_ct.layers], ecx
    MAKE_SUBKEYS
    PREPARE_WALK
%endmacro

NARROW_ECB         moray_twofish_ssse3_on_the_fly_encrypt,     ENCRYPTING, PREPARE_ON_THE_FLY
NARROW_ECB         moray_twofish_ssse3_on_the_fly_decrypt,     DECRYPTING, PREPARE_ON_THE_FLY
NARROW_CBC_ENCRYPT moray_twofish_ssse3_on_the_fly_cbc_encrypt, PREPARE_ON_THE_FLY
