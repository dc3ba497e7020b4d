; The modes of modes/wide.inc on a last batch that is not full.
;
; The core runs as ever, on zeros in place of the missing blocks. Loads and stores touch only the
; real ones, so nothing is copied to a padded buffer, and a call never costs much more than the next
; whole batch would. `blocks` is 1 to BATCH - 1 here, and is public.
;
; These take a vector and its offset in the batch, and may clobber rax:
;
;   LOAD_REAL vector, offset, address   its real blocks, and zeros
;   STORE_REAL vector, offset           its real blocks, to the output
;   XOR_AND_STORE_REAL vector, offset, address

%ifdef HAS_AVX512

%define real_words k7

CONSTANTS
word_masks:                             ; a byte for each block
    times BATCH db 0xff
    times BATCH + 2 db 0

%macro MASK_VECTOR 1                    ; its offset
    lea         rax, [word_masks + BATCH + (%1) / BLOCK]
    sub         rax, blocks
    kmovd       real_words, [rax]
%endmacro

%macro LOAD_REAL 3
    MASK_VECTOR %2
    vmovdqu16   %1{real_words}{z}, [%3]
%endmacro

%macro STORE_REAL 2
    MASK_VECTOR %2
    vmovdqu16   [output + %2]{real_words}, %1
%endmacro

%macro XOR_AND_STORE_REAL 3
    LOAD_REAL   mode0, %2, %3
    vpxor       %1, %1, mode0
    vmovdqu16   [output + %2]{real_words}, %1
%endmacro

%else

; SSE has no masked loads, so these branch on the length.

; Moves the real blocks of the vector at offset %1: to %2 from %3 if there is one, and to %4 from %5
; if there are two.
%macro MOVE_REAL 5
    cmp         blocks, (%1) / BLOCK + 1
    jb          %%done
    vmovdqu     %2, %3
    %if LANES == 2
        je      %%done
        vmovdqu %4, %5
    %endif
%%done:
%endmacro

%macro LOAD_REAL 3
    vpxor       %1, %1, %1
    MOVE_REAL   %2, lane0(%1), [%3], %1, [%3]
%endmacro

%macro STORE_REAL 2
    MOVE_REAL   %2, [output + %2], lane0(%1), [output + %2], %1
%endmacro

%macro XOR_AND_STORE_REAL 3
    LOAD_REAL   mode0, %2, %3
    vpxor       %1, %1, mode0
    STORE_REAL  %1, %2
%endmacro

%endif

; ECB ----------------------------------------------------------------------------------------------

%define RAGGED_ECB_BEGIN_BATCH
%define RAGGED_ECB_DELIVER STORE_REAL

%macro RAGGED_ECB_FETCH 2
    LOAD_REAL   %1, %2, input + %2
%endmacro

; CBC decryption -----------------------------------------------------------------------------------

%define RAGGED_CBC_FETCH RAGGED_ECB_FETCH

%macro RAGGED_CBC_BEGIN_BATCH 0
    vmovdqu     lane0(mode0), [chain]
    LOAD_REAL   mode1, 0, input
    imul        rax, blocks, BLOCK
    vmovdqu     lane0(mode2), [input + rax - BLOCK]
    vmovdqa     [mode_frame], lane0(mode0)
    vmovdqu     [mode_frame + BLOCK], mode1
    vmovdqu     [chain], lane0(mode2)
%endmacro

%macro RAGGED_CBC_DELIVER 2
    %if %2 == 0
        XOR_AND_STORE_REAL %1, %2, mode_frame
    %else
        XOR_AND_STORE_REAL %1, %2, input + %2 - BLOCK
    %endif
%endmacro

; CFB decryption -----------------------------------------------------------------------------------

%define RAGGED_CFB_BEGIN_BATCH  RAGGED_CBC_BEGIN_BATCH
%define RAGGED_CFB_DELIVER      RAGGED_CTR_DELIVER

%macro RAGGED_CFB_FETCH 2
    %if %2 == 0
        CFB_FETCH %1, %2
    %else
        LOAD_REAL %1, %2, input + %2 - BLOCK
    %endif
%endmacro

; CTR ----------------------------------------------------------------------------------------------

%define RAGGED_CTR_FETCH CTR_FETCH

%macro ADD_BIG_ENDIAN 3                 ; add or adc, an address, and what to add
    mov         rax, [%2]
    bswap       rax
    %1          rax, %3
    bswap       rax
    mov         [%2], rax
%endmacro

%macro RAGGED_CTR_BEGIN_BATCH 0
    LOAD_COUNTER
    ADD_BIG_ENDIAN add, chain + 8, blocks
    ADD_BIG_ENDIAN adc, chain, 0
%endmacro

%macro RAGGED_CTR_DELIVER 2
    XOR_AND_STORE_REAL %1, %2, input + %2
%endmacro

; XTS ----------------------------------------------------------------------------------------------

%define RAGGED_XTS_BEGIN_BATCH XTS_BEGIN_BATCH

%macro RAGGED_XTS_FETCH 2
    vmovdqa     [mode_frame + %2], xts_masks
    RAGGED_ECB_FETCH %1, %2
    vpxor       %1, %1, xts_masks
    %if %2 < BATCH * BLOCK - VECTOR
        XTS_NEXT_MASKS
    %else
        imul    rax, blocks, BLOCK
        vmovdqa lane0(xts_masks), [mode_frame + rax]
        vmovdqu [chain], lane0(xts_masks)
    %endif
%endmacro

%macro RAGGED_XTS_DELIVER 2
    vpxor       %1, %1, [mode_frame + %2]
    STORE_REAL  %1, %2
%endmacro
