; Constant-time Twofish on SSSE3 without S-boxes in memory, in 64-bit and 32-bit code: the kernels of
; zero and on-the-fly keying, which take one to four blocks in the time of one. The design is in
; twofish/narrow/walk.inc.
;
; For CPUs with SSSE3; tuned on Zen 3.
;
; Leaks: nothing but the key's length. No branch or address depends on key or data.

%assign VECTOR 16
%include "twofish/narrow/walk.inc"

NARROW_MODES moray_twofish_ssse3_ct_zero

; On the fly, each call first makes zero keying's schedule in its frame.

%include "twofish/setup/vector_subkeys.inc"

%assign MADE        pass.key + walk_size
%assign KEY_FRAME   walk_size + twofish_ct.end

%macro MAKE_SCHEDULE 0
    movdqu  v0, [schedule + twofish_on_the_fly.key]
    movdqu  v1, [schedule + twofish_on_the_fly.key + 16]
    movdqu  v2, [schedule + twofish_on_the_fly.sbox_key]
    mov     ecx, [schedule + twofish_on_the_fly.layers]
    lea     schedule, [frame + MADE]
    movdqa  [frame], v0
    movdqa  [frame + 16], v1
    movdqa  [schedule + twofish_ct.sbox_key], v2
    mov     [schedule + twofish_ct.layers], ecx
    MAKE_SUBKEYS
%endmacro

NARROW_MODES moray_twofish_ssse3_on_the_fly
