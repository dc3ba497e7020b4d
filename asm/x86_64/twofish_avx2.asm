; Twofish on AVX2, 32 blocks at a time, with the S-boxes looked up in registers.
;
; One word of 32 blocks fills four vectors. For g they are split into planes: vectors of 32 bytes
; that are all bound for the same S-box, so that 16 vpshufb look up 32 entries. MDS works on the
; planes too. They are then joined into words again for the additions and rotations.
;
; Operations a round, for 32 blocks: 288 for the look-ups, 58 for MDS, 40 to split and join, and 48
; on words: 434, of which 178 are shuffles. The state takes 16 vectors, so it lives in the frame,
; and the half that a round has just changed passes to the next in registers.
;
; For CPUs with AVX2 on full-width units; tuned on Zen 3. Where 256-bit instructions run as two
; halves, dispatch prefers the scalar kernel.
;
; Leaks: nothing. No branch or address depends on key or data. The key's set-up and the narrower
; kernels that finish a call do read tables at secret addresses.

%include "abi.inc"
%include "batch.inc"
%include "schedules.inc"
%include "x86_64/twofish_sliced.inc"
%include "wide_modes.inc"

%define half        rax
%define subkeys     r10
%define scratch     r11
%define BETWEEN_STEPS

CORE encrypt_core, ENCRYPT_WORDS, 0, 1, twofish.input_whitening, twofish.output_whitening
DECRYPT_CORE decrypt_core

WIDE_MODES moray_twofish_avx2

; The derived schedule -----------------------------------------------------------------------------

CONSTANTS
entries_in_order:
    dd  0, 4, 1, 5, 2, 6, 3, 7

; Reads 32 table entries at %2, and leaves in %1 the XOR of the planes %3 and %4, as two rows.
%macro TWO_ROWS 4
    vmovdqu     a0, [%2]
    vmovdqu     a1, [%2 + VECTOR]
    vmovdqu     a2, [%2 + 2 * VECTOR]
    vmovdqu     a3, [%2 + 3 * VECTOR]
    SPLIT_BYTES a_all, temporaries
    vpxor       %1, %3, %4
    vpermd      %1, t7, %1
%endmacro

; Derives one S-box. %1 and %2 are the bytes of its table's entries that MDS multiplies by 01 and by
; 5B, whose sum is x^-2.
%macro DERIVE_SBOX 2
    mov         eax, 4
%%quarter:
    TWO_ROWS    b0, plain, %1, %2
    TWO_ROWS    b1, plain + QUAD, %1, %2
    vperm2i128  b2, b0, b0, 0x08        ; nothing and row 0
    vperm2i128  b3, b0, b1, 0x21        ; rows 1 and 2
    vpxor       b0, b0, b2
    vpxor       b1, b1, b3
    vmovdqu     [derived], b0
    vmovdqu     [derived + VECTOR], b1
    add         plain, 2 * QUAD
    add         derived, 2 * VECTOR
    dec         eax
    jnz         %%quarter
%endmacro

; void moray_twofish_avx2_derive(void *derived, const struct twofish_schedule *plain)
; Writes sliced_size bytes, at any alignment.
FUNCTION moray_twofish_avx2_derive
    %define derived arg1
    %define plain   arg2
    %assign at 0
    %rep twofish.tables / VECTOR
        vmovdqu ymm0, [plain + at]
        vmovdqu [derived + sliced.subkeys + at], ymm0
        %assign at at + VECTOR
    %endrep
    add         plain, twofish.tables
    vmovdqa     t7, [entries_in_order]
    DERIVE_SBOX a0, a1
    DERIVE_SBOX a3, a2
    DERIVE_SBOX a2, a0
    DERIVE_SBOX a1, a0
    vzeroall
END_FUNCTION
