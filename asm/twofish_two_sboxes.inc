; Takes a vector of bytes through two of Twofish's S-boxes on AVX2, one in each lane, for the kernels
; of a few blocks. S-boxes 0 and 2 are pair 0, and 1 and 3 are pair 1: schedules.inc has their rows
; side by side, and twofish_planes.inc describes the rows.
;
; The including file has included vector.inc, with a VECTOR of 32.

CONSTANTS
align VECTOR, db 0
low_six_bits:   times VECTOR db 0x3f
sixteens:       times VECTOR db 16

; Zen 3 gives each instruction its port in advance. It keeps the XORs off the two that can shuffle
; only if the shuffles come in runs, and i386 has registers for runs of two.
%assign RUN VECTOR_REGISTERS / 4

; Replaces the bytes in v0 by their entries, divided by x^2. Clobbers v1 to v7, and on x86-64 v8 and
; v9: v1 is the index, v2 to v5 are the four quarters' sums, and the rest take a run of answers.
;   %1      the schedule
;   %2      the pair
%macro TWO_SBOXES 2
    vpand       v1, v0, constant(low_six_bits)
    READ_ROWS   %1, %2, 0, 0, 4, 2
    %assign %%row 1
    %rep 3
        vpsubb  v1, v1, constant(sixteens)
        %assign %%quarter 0
        %rep 4 / RUN
            READ_ROWS %1, %2, %%row, %%quarter, RUN, 6
            %assign %%answer 6
            %rep RUN
                %assign %%sum 2 + %%quarter
                vpxor v%[%%sum], v%[%%sum], v%[%%answer]
                %assign %%answer %%answer + 1
                %assign %%quarter %%quarter + 1
            %endrep
        %endrep
        %assign %%row %%row + 1
    %endrep
    vpaddb      v1, v0, v0
    vpblendvb   v2, v2, v4, v0
    vpblendvb   v3, v3, v5, v0
    vpblendvb   v0, v2, v3, v1
%endmacro

; Looks v1 up in the same row of several quarters.
;   %1, %2  the schedule and the pair
;   %3      the row of a quarter
;   %4, %5  the first quarter, and how many
;   %6      the first register for the answers
%macro READ_ROWS 6
    %assign %%n 0
    %rep %5
        %assign %%answer %6 + %%n
        vmovdqu v%[%%answer], [%1 + row_offset(%2, 4 * (%4 + %%n) + %3)]
        vpshufb v%[%%answer], v%[%%answer], v1
        %assign %%n %%n + 1
    %endrep
%endmacro
