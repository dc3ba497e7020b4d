; AVX's three-operand instructions spelled in SSE, so that one source serves every width.
;
; Each costs one instruction if its destination is its first source, or its second where the order
; does not matter. Otherwise it costs a copy as well. A memory operand must be aligned to 16.
;
; Needs:   nothing
; Defines: vpxor and the other instructions listed at the end, for vector.inc

%ifndef INCLUDE_SSE_INC
%define INCLUDE_SSE_INC

;   %1      the SSE instruction
;   %2      whether its sources commute
;   %3...   the AVX operands
%macro TWO_OPERAND 5-6
    %define %%source %5
    %ifidn %3, %4
    %elifidn %3, %5
        %if !%2
            %error %1 would overwrite its second source
        %endif
        %define %%source %4
    %else
        movdqa  %3, %4
    %endif
    %if %0 == 6
        %1      %3, %%source, %6
    %else
        %1      %3, %%source
    %endif
%endmacro

%macro SPELL_IN_SSE 2-*                 ; whether the sources commute, then the instructions
    %assign %%commute %1
    %rep %0 - 1
        %rotate 1
        %xdefine v%1 TWO_OPERAND %1, %%commute,
    %endrep
%endmacro

SPELL_IN_SSE 1, pand, por, pxor, paddb, paddw, paddd, paddq, paddusb, pcmpeqb, pcmpeqd
SPELL_IN_SSE 0, pandn, psubb, psubw, psubd, psubq, psubsb, pcmpgtb, pshufb, palignr, pclmulqdq
SPELL_IN_SSE 0, psllw, pslld, psllq, pslldq, psrlw, psrld, psrlq, psrldq, psrad
SPELL_IN_SSE 0, punpcklbw, punpcklwd, punpckldq, punpcklqdq
SPELL_IN_SSE 0, punpckhbw, punpckhwd, punpckhdq, punpckhqdq

%define vmovd   movd
%define vmovq   movq
%define vmovdqa movdqa
%define vmovdqu movdqu
%define vpshufd pshufd

%endif
