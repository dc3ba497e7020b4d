; Vectors of any width, in AVX2's mnemonics. A lane is 16 bytes of a vector.
;
;   v0, v1, ...     the vector registers
;   lane0(vector)   the lowest lane of one
;   constant(label) an operand for read-only data. On i386 it needs LOAD_CONSTANTS, which takes esi.
;
; On i386, including this file emits the two-instruction subroutine that LOAD_CONSTANTS calls.
;
; Needs:   VECTOR, in bytes: 16 for SSE, 32 for AVX2 or 64 for AVX-512. With 32, HAS_AVX512 allows
;          AVX-512's instructions too.
; Defines: the names above, LANES, VECTOR_REGISTERS, bytes_by_position, EACH_LANE, BROADCAST_LANE,
;          BROADCAST_WORD, XOR_MEMORY, XOR_LANES, CLEAR_VECTORS, CLEAR_EIGHT_VECTORS,
;          TRANSPOSE_WORDS, SPLIT_BYTES, JOIN_BYTES

%ifndef INCLUDE_VECTOR_INC
%define INCLUDE_VECTOR_INC

%include "include/abi.inc"
%if VECTOR == 16
    %include "include/sse.inc"
%endif

%assign LANES VECTOR / 16

%if VECTOR == 16
    %define VECTOR_PREFIX xmm
%elif VECTOR == 32
    %define VECTOR_PREFIX ymm
%else
    %define VECTOR_PREFIX zmm
    %define HAS_AVX512
    %define vmovdqa vmovdqa32
    %define vmovdqu vmovdqu32
    %define vpand   vpandd
    %define vpandn  vpandnd
    %define vpor    vpord
    %define vpxor   vpxord
%endif

%if POINTER == 4
    %assign VECTOR_REGISTERS 8
%elif VECTOR < 64
    %assign VECTOR_REGISTERS 16
%else
    %assign VECTOR_REGISTERS 32
%endif

%assign n 0
%rep VECTOR_REGISTERS
    %xdefine v%[n] %[VECTOR_PREFIX]%[n]
    %xdefine LANE0_%[VECTOR_PREFIX]%[n] xmm%[n]
    %assign n n + 1
%endrep
%undef n
%define lane0(vector) LANE0_ %+ vector

; Constants ----------------------------------------------------------------------------------------

; Repeats a 16-byte constant in every lane.
%macro EACH_LANE 1+
    %rep LANES
        %1
    %endrep
%endmacro

CONSTANTS
align VECTOR, db 0
first_constant:
bytes_by_position:
    EACH_LANE db 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15

%if POINTER == 8
    %define constant(label) [label]
    %define LOAD_CONSTANTS
%else
    %define constant(label) [esi + label - first_constant]
    %define LOAD_CONSTANTS LOAD_ADDRESS esi, first_constant
    ADDRESS_HELPER esi
%endif

; What the widths do differently. Memory may have any alignment. -----------------------------------

%macro BROADCAST_LANE 2                 ; %1 = the 16 bytes at %2, in every lane
    %if VECTOR == 16
        movdqu  %1, %2
    %elif VECTOR == 32
        vbroadcasti128 %1, %2
    %else
        vbroadcasti32x4 %1, %2
    %endif
%endmacro

%macro BROADCAST_WORD 2                 ; %1 = the 4 bytes at %2, in every element
    %if VECTOR == 16
        movd    %1, %2
        pshufd  %1, %1, 0
    %else
        vpbroadcastd %1, %2
    %endif
%endmacro

%macro XOR_MEMORY 3                     ; %1 ^= the vector at %2. %3 may be clobbered.
    %if VECTOR == 16
        movdqu  %3, %2
        pxor    %1, %3
    %else
        vpxor   %1, %1, %2
    %endif
%endmacro

; %1 = the XOR of the lanes of %2, with zeros above it. Clobbers %2 and %3.
%macro XOR_LANES 3
    %if LANES == 4
        vshufi32x4 %3, %2, %2, 0x4e
        vpxor   %2, %2, %3
        vextracti32x4 lane0(%3), %2, 1
    %elif LANES == 2
        vextracti128 lane0(%3), %2, 1
    %endif
    %if LANES > 1
        vpxor   lane0(%1), lane0(%2), lane0(%3)
    %elifnidn %1, %2
        movdqa  %1, %2
    %endif
%endmacro

; Leaves no secret in a vector or mask register, and no upper half in use.
%macro CLEAR_VECTORS 0
    %assign %%n 0
    %rep VECTOR_REGISTERS
        %if VECTOR == 16 || %%n >= 16   ; vzeroall does the others
            vpxor   xmm%[%%n], xmm%[%%n], xmm%[%%n]
        %endif
        %if VECTOR == 64 && %%n < 8
            kxorw   k%[%%n], k%[%%n], k%[%%n]
        %endif
        %assign %%n %%n + 1
    %endrep
    %if VECTOR > 16
        vzeroall
    %endif
%endmacro

; The same, sooner, for code that has used only v0 to v7.
%macro CLEAR_EIGHT_VECTORS 0
    %assign %%n 0
    %rep 8
        vpxor   xmm%[%%n], xmm%[%%n], xmm%[%%n]
        %assign %%n %%n + 1
    %endrep
    %if VECTOR > 16
        vzeroupper
    %endif
%endmacro

; Rearranging four vectors, in place and within lanes ----------------------------------------------
;   %1-%4   in, out
;   %5-%8   clobbered

%macro INTERLEAVE 10                    ; then the two unpacks' suffixes
    vpunpckl%9  %5, %1, %2
    vpunpckh%9  %6, %1, %2
    vpunpckl%9  %7, %3, %4
    vpunpckh%9  %8, %3, %4
    vpunpckl%10 %1, %5, %7
    vpunpckh%10 %2, %5, %7
    vpunpckl%10 %3, %6, %8
    vpunpckh%10 %4, %6, %8
%endmacro

; Word j of vector i changes places with word i of vector j.
%macro TRANSPOSE_WORDS 8
    INTERLEAVE %{1:8}, dq, qdq
%endmacro

; Takes 16 words in order, and leaves byte j of each in vector j.
%macro SPLIT_BYTES 8
    vpshufb     %1, %1, constant(bytes_by_position)
    vpshufb     %2, %2, constant(bytes_by_position)
    vpshufb     %3, %3, constant(bytes_by_position)
    vpshufb     %4, %4, constant(bytes_by_position)
    TRANSPOSE_WORDS %{1:8}
%endmacro

; Undoes SPLIT_BYTES.
%macro JOIN_BYTES 8
    INTERLEAVE %{1:8}, bw, wd
%endmacro

%endif
