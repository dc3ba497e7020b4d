; Two batches of twofish_avx512.asm at once: four sets of twofish/sliced/rounds.inc.
;
; A set's round takes about 60 cycles from end to end on Zen 4, and its operations only 30. Two sets
; still leave the units idle for a quarter of the time, and four for a seventh.
;
; These are not entry points, as a batch of 2 KiB would be too much for the modes' buffers. Each is
; called by its entry point in that file, and works in that function's frame and registers. It takes
; blocks while more than one batch is left, and then wipes the frame.
;
; Stores limit the work before and after the rounds. So each quad is whitened and transposed on its
; way between mode and frame, and the S-boxes are loaded once a call.
;
; Leaks: nothing.

%assign VECTOR  64
%assign BATCH   128
%define HAS_VBMI
%define HAS_GFNI
%include "twofish/sliced/rounds.inc"

%if CORE_FRAME > DOUBLE_CORE_FRAME
    %error "the callers' frames are too small"
%endif

NAME_CORE_REGISTERS

SUBROUTINE load_sboxes
    LOAD_SBOXES
END_SUBROUTINE

SUBROUTINE encrypt_core
    ENCRYPT_ROUNDS
END_SUBROUTINE

SUBROUTINE decrypt_core
    DECRYPT_ROUNDS
END_SUBROUTINE

; The modes' registers must last from one quad to the next.
%define spare   v8
%define spares  spare, v9, v10, v11

%macro PUT_STATE 1
    ENTER_QUAD %1, first_whitening, quad0
%endmacro

%macro GET_STATE 1
    LEAVE_QUAD %1, last_whitening, quad0
%endmacro

%define PUT_GROUP PUT_STATE
%define GET_GROUP GET_STATE

%macro DOUBLE_BATCHES 3                 ; as ENTRY_POINT
    %ifidn %3, encrypt_core
        %define first_whitening twofish.input_whitening
        %define last_whitening  twofish.output_whitening
    %else
        %define first_whitening twofish.output_whitening
        %define last_whitening  twofish.input_whitening
    %endif
SHARED_SUBROUTINE %{1}_double
    call    load_sboxes
    jmp     .next
.batch:
    FETCH_BATCH %2
    call    prefetch_next
    call    %3
    DELIVER_BATCH %2
    add     input, BATCH * BLOCK
    add     output, BATCH * BLOCK
    sub     blocks, BATCH
.next:
    cmp     blocks, BATCH
    jae     .batch
    %if takes_ragged(%2)
        cmp     blocks, BATCH / 2
        jbe     .done
        FETCH_BATCH %2, RAGGED
        call    %3
        DELIVER_BATCH %2, RAGGED
        mov     blocks, 0
.done:
    %endif
    WIPE_FRAME CORE_FRAME + %{2}_FRAME
END_SUBROUTINE
%endmacro

EACH_WIDE_MODE DOUBLE_BATCHES, moray_twofish_avx512
