; Shows a Pentium's two pipes: the instructions of one PAIR start in the same clock, in U and in V.
;
; Needs:   nothing
; Defines: PAIR

%ifndef INCLUDE_PAIRS_INC
%define INCLUDE_PAIRS_INC

%macro PAIR 2
    %1
    %2
%endmacro

%endif
