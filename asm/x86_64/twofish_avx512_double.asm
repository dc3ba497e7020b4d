; Two batches of twofish_avx512.asm at once: four sets of twofish/sliced/staggered.inc.
;
; A set's round takes about 60 cycles from end to end on Zen 4, and its operations only 30. Two sets
; still leave the units idle for a quarter of the time, and four for a seventh. Three fall between,
; and so do two at a time from a ring of four in memory.
;
; These are not entry points, as a batch of 2 KiB would be too much for the modes' buffers. Each is
; called by its entry point in that file, and works in that function's frame and registers. It takes
; blocks while more than one batch is left, and then wipes the frame.
;
; Stores limit the work before and after the rounds. So each quad is whitened and transposed on its
; way between mode and frame, and the S-boxes are loaded once a call.
;
; Leaks: nothing. No branch or address depends on key or data.

%assign VECTOR  64
%assign BATCH   128

%include "include/abi.inc"
%include "include/batch.inc"
%include "modes/wide.inc"
%include "twofish/direction.inc"
%include "twofish/sliced/staggered.inc"
%include "twofish/sliced/rounds.inc"
%include "twofish/sliced/sets.inc"

%if CORE_FRAME > DOUBLE_CORE_FRAME
    %error "the callers' frames are too small"
%endif

; The modes' registers must last from one quad to the next.
%define spare   v8
%define spares  spare, v9, v10, v11

%macro PUT_GROUP 1
    ENTER_QUAD %1, quad0
%endmacro

%macro GET_GROUP 1
    LEAVE_QUAD %1, quad0
%endmacro

PREPARE_MODES

SUBROUTINE load_sboxes
    LOAD_SBOXES
END_SUBROUTINE

%assign direction ENCRYPTING
SUBROUTINE encrypt_core
    SLICED_ROUNDS
END_SUBROUTINE

%assign direction DECRYPTING
SUBROUTINE decrypt_core
    SLICED_ROUNDS
END_SUBROUTINE

%macro DOUBLE_BATCHES 3                 ; as ENTRY_POINT
    %ifidn %3, encrypt_core
        %assign direction ENCRYPTING
    %else
        %assign direction DECRYPTING
    %endif
SHARED_SUBROUTINE %1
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

DOUBLE_BATCHES moray_twofish_avx512_encrypt_double,         ECB, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_decrypt_double,         ECB, decrypt_core
DOUBLE_BATCHES moray_twofish_avx512_cbc_decrypt_double,     CBC, decrypt_core
DOUBLE_BATCHES moray_twofish_avx512_cfb_decrypt_double,     CFB, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_ctr_double,             CTR, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_ctr32_double,           GCM, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_xts_encrypt_double,     XTS, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_xts_decrypt_double,     XTS, decrypt_core
DOUBLE_BATCHES moray_twofish_avx512_sectors_encrypt_double, SECTORS, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_sectors_decrypt_double, SECTORS, decrypt_core
DOUBLE_BATCHES moray_twofish_avx512_ocb_encrypt_double,     SEAL, encrypt_core
DOUBLE_BATCHES moray_twofish_avx512_ocb_decrypt_double,     OPEN, decrypt_core
