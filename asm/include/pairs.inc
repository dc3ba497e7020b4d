; Shows a Pentium's two pipes: the instructions of one PAIR start in the same clock, in U and in V.

%macro PAIR 2
    %1
    %2
%endmacro
