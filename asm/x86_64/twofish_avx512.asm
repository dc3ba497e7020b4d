; Twofish on AVX-512 with VBMI and GFNI, 64 blocks at a time: two sets of twofish/sliced/rounds.inc, which
; has the design.
;
; All four S-boxes stay in registers, where two vpermi2b and a blend look up 64 bytes. A round is
; 118 operations. For Ice Lake, Zen 4 and later; scheduled by timing on Zen 4.
; A long call goes to twofish_avx512_double.asm for each two batches.
;
; Leaks: nothing.

%assign VECTOR  64
%assign BATCH   64
%define HAS_VBMI
%define HAS_GFNI
%define HAS_DOUBLE_BATCHES
%include "twofish/sliced/rounds.inc"

SLICED_KERNEL moray_twofish_avx512

; The derived schedule -----------------------------------------------------------------------------

; Copies an S-box out of its table. %1 is the byte of an entry that MDS multiplies by 01.
%macro DERIVE_SBOX 1
    mov         eax, 4
%%quarter:
    %assign %%n 0
    %rep 4
        vpsrld  v0, [plain + %%n * VECTOR], 8 * %1
        vpmovdb [derived + %%n * 16], v0
        %assign %%n %%n + 1
    %endrep
    add         plain, 4 * VECTOR
    add         derived, 4 * 16
    dec         eax
    jnz         %%quarter
%endmacro

; void moray_twofish_avx512_derive(void *derived, const struct twofish_schedule *plain)
; Writes a twofish_sboxes, at any alignment.
FUNCTION moray_twofish_avx512_derive
    COPY_SUBKEYS
    DERIVE_SBOX 0
    DERIVE_SBOX 3
    DERIVE_SBOX 2
    DERIVE_SBOX 1
    vzeroall
END_FUNCTION
