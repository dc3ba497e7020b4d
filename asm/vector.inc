; Rearranging four vectors. Each macro works in place, and within 128-bit lanes.
;   %1-%4   in, out
;   %5-%8   clobbered

%assign VECTOR 32

; Repeats a 16-byte constant in every lane.
%macro EACH_LANE 1+
    %rep VECTOR / 16
        %1
    %endrep
%endmacro

CONSTANTS
bytes_by_position:
    EACH_LANE db 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15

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
    vpshufb     %1, %1, [bytes_by_position]
    vpshufb     %2, %2, [bytes_by_position]
    vpshufb     %3, %3, [bytes_by_position]
    vpshufb     %4, %4, [bytes_by_position]
    TRANSPOSE_WORDS %{1:8}
%endmacro

; Undoes SPLIT_BYTES.
%macro JOIN_BYTES 8
    INTERLEAVE %{1:8}, bw, wd
%endmacro
