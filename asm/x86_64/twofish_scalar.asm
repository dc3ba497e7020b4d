; Twofish's five keying options, one block at a time, for any x86-64. Full keying also serves a
; default key's CBC encryption and shortest calls.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%define entry(name) moray_twofish_scalar_ %+ name

%include "include/abi.inc"
%include "include/batch.inc"
%include "twofish/scalar/round_64.inc"
%include "twofish/scalar/compile.inc"

GENERAL_REGISTERS_ONLY

%define output          r12
%define input           r13
%define blocks          r14
%define iv              [frame]
%define fixed_tables    r15
%define subkeys         [frame + 8]

%assign FRAME_SIZE      16
%define frame           rsp + stack_depth - frame_depth

; Takes the whitened block as a, b, c, d and leaves it as c, d, a, b.
%macro ROUNDS 0
    %if looped
        mov     subkeys, schedule
%%two_rounds:
        ROUND   0, a, b, c, d
        ROUND   1, c, d, a, b
        add     rbp, TWO_ROUNDS
        mov     subkeys, rbp
        sub     rbp, schedule
        cmp     rbp, TWO_ROUNDS * (TWOFISH_ROUNDS / 2)
        jne     %%two_rounds
    %else
        %assign %%done 0
        %rep TWOFISH_ROUNDS / 2
            ROUND   %%done, a, b, c, d
            ROUND   %%done + 1, c, d, a, b
            %assign %%done %%done + 2
        %endrep
    %endif
%endmacro

%macro BLOCK_LOOP 0
%%block:
    %if chained
        CHAIN       input
    %else
        EACH_WORD   mov, input, a, b, c, d
        WHITEN      first_whitening, a, b, c, d
    %endif
    ROUNDS
    WHITEN      last_whitening, c, d, a, b
    STORE_WORDS output, c, d, a, b
    NEXT_BATCH  1, %%block
%endmacro

%macro OPEN_MODE 1
FUNCTION %1, rbx, rbp, r12, r13, r14, r15
    LOCALS  FRAME_SIZE
    %assign frame_depth stack_depth
    mov     schedule, arg1
    mov     output, arg2
    mov     input, arg3
    mov     blocks, arg4
    %if chained
        mov         iv, arg5
        EACH_WORD   mov, arg5, c, d, a, b
    %endif
    %if keying > FULL
        LOAD_ADDRESS fixed_tables, moray_twofish_fixed
    %endif
%endmacro

%macro CLOSE_MODE 0
    %if chained
        mov         rsi, iv
        STORE_WORDS rsi, c, d, a, b
    %endif
END_FUNCTION
%endmacro

%include "twofish/scalar/options.inc"
