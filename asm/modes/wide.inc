; The fused modes of a vector kernel, at any width. The kernel supplies a core, which takes a batch
; through the cipher, and this file wraps it in an entry point for each mode:
;
;     PREPARE_MODES
;     SUBROUTINE encrypt_core
;         ...
;     END_SUBROUTINE
;     ENTRY_POINT moray_cipher_cpu_encrypt, ECB, encrypt_core
;     ENTRY_POINT moray_cipher_cpu_ctr,     CTR, encrypt_core
;
; Every entry point is
;
;     void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks,
;               uint8_t *chain)
;
;     mode      core     the name ends in    chain
;     ECB       either   _encrypt, _decrypt  none
;     CBC       decrypt  _cbc_decrypt        the IV
;     CFB       encrypt  _cfb_decrypt        the IV
;     CTR       encrypt  _ctr                the counter, of 128 bits
;     GCM       encrypt  _ctr32              the counter, of which the last 32 bits count
;     XTS       either   _xts_*crypt         the mask
;     SECTORS   either   _sectors_*crypt     each sector's first mask, only read: see xts.inc
;     SEAL      encrypt  _ocb_encrypt        the sums in a moray_ocb_spans: see ocb.inc
;     OPEN      decrypt  _ocb_decrypt        the same
;
; An IV, counter or mask is the first block's, and is left as that of the block after the last.
; `output` may be `input`, and both have any alignment. `blocks` is positive, and is a multiple of
; BATCH on i386 and for the last three modes. The frame and registers are wiped on return.
;
; modes/cbc_tiles.inc makes one more entry point around encrypt_core, for many messages at once.
;
; The core is a subroutine. It may use CORE_FRAME bytes at `frame`, which is aligned, and clobber
; every vector register and rax, r10 and r11, or on i386 eax, ecx and edx. A batch passes to and
; from it in groups of GROUP_VECTORS vectors, from v0 up. The next four registers are the modes'.
;
; Leaks: nothing. No branch or address depends on key, data or `chain`.
;
; Needs:   VECTOR; and by the time of PREPARE_MODES: BATCH (in whole groups), GROUP_VECTORS and
;          CORE_FRAME
; Defines: PREPARE_MODES, ENTRY_POINT; and for a kernel that writes its own loop: FETCH_BATCH,
;          DELIVER_BATCH, EACH_VECTOR, WIPE, WIPE_FRAME, takes_ragged, prefetch_next
; Hooks:
;   PUT_GROUP n    takes group n from v0 and up, keeping the modes' and every general register
;   GET_GROUP n    brings it back there after the core, keeping the same

%ifndef MODES_WIDE_INC
%define MODES_WIDE_INC

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/vector.inc"
%include "modes/cbc.inc"
%include "modes/ctr.inc"
%include "modes/ecb.inc"
%include "modes/ocb.inc"
%include "modes/ragged.inc"
%include "modes/xts.inc"

; Names the registers, and emits the modes' constants and prefetch_next. A kernel calls it once,
; before its cores. One that writes its own loop may then choose other general registers.
%macro PREPARE_MODES 0
    %if POINTER == 8
        %define schedule    arg1
        %define output      arg2
        %define input       arg3
        %define blocks      arg4
        %define chain       arg5
        %define frame       r9
    %else
        %define schedule    ebx
        %define output      eax         ; these three are loaded again after the core
        %define input       ecx
        %define chain       edx
        %define blocks      dword arg4
        %define frame       edi
    %endif
    %assign %%n 0
    %rep 4
        %assign %%register GROUP_VECTORS + %%n
        %xdefine mode%[%%n] v%[%%register]
        %assign %%n %%n + 1
    %endrep

    CTR_CONSTANTS
    XTS_CONSTANTS
    RAGGED_CONSTANTS

    ; A wide batch is read in one burst and written in another, and the CPU's own prefetcher rests
    ; during the rounds between. So this asks for the lines that come next. That is a small loss
    ; where they are in the cache already, as a short call's are likely to be.
    %if PREFETCHES
        SUBROUTINE prefetch_next
            cmp     blocks, SHORT_CALL
            jbe     .none
            %assign %%line 0
            %rep BATCH * BLOCK / 64
                prefetcht1 [output + %%line]
                prefetcht1 [input + BATCH * BLOCK + %%line]
                %assign %%line %%line + 64
            %endrep
        .none:
        END_SUBROUTINE
    %endif
%endmacro

%define PREFETCHES (BATCH * BLOCK >= 16 * VECTOR)
%assign SHORT_CALL 16384 / BLOCK

; A batch through a mode ---------------------------------------------------------------------------
; A mode, such as CTR, is five names. Its macros may use mode0 to mode3, which the core does not
; keep, and in a ragged batch rax. modes/ecb.inc is the simplest.
;
;   CTR_BEGIN_BATCH             comes before each batch
;   CTR_FETCH vector, offset    makes the cipher's input, first to last
;   CTR_DELIVER vector, offset  takes its output, last to first
;   CTR_FRAME                   the bytes that it keeps at `mode_frame`
;   CTR_RAGGED                  whether it can take a batch that is not full: see modes/ragged.inc

%define mode_frame frame + CORE_FRAME
%define takes_ragged(mode) (POINTER == 8 && mode %+ _RAGGED)

%define GROUP   (GROUP_VECTORS * VECTOR)
%define GROUPS  (BATCH * BLOCK / GROUP)

; Calls macro %1 with each register of group %2 and its offset in the batch, first to last.
%macro EACH_VECTOR 2
    %assign %%n 0
    %rep GROUP_VECTORS
        %1  v%[%%n], %2 * GROUP + %%n * VECTOR
        %assign %%n %%n + 1
    %endrep
%endmacro

; Brings a batch from `input` to the core.
%macro FETCH_BATCH 1-2                  ; the mode, and RAGGED if the batch is not full
    %assign ragged %0 == 2
    %{1}_BEGIN_BATCH
    %assign %%group 0
    %rep GROUPS
        EACH_VECTOR %{1}_FETCH, %%group
        PUT_GROUP %%group
        %assign %%group %%group + 1
    %endrep
%endmacro

; Takes a batch from the core to `output`.
%macro DELIVER_BATCH 1-2                ; the same
    %assign ragged %0 == 2
    %assign %%group GROUPS
    %rep GROUPS
        %assign %%group %%group - 1
        GET_GROUP %%group
        %assign %%n GROUP_VECTORS
        %rep GROUP_VECTORS
            %assign %%n %%n - 1
            %{1}_DELIVER v%[%%n], %%group * GROUP + %%n * VECTOR
        %endrep
    %endrep
%endmacro

%macro WIPE_FRAME 1                     ; its size. Clobbers v0.
    vpxor   xmm0, xmm0, xmm0
    %assign %%at 0
    %rep (%1) / VECTOR
        vmovdqa [frame + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

%macro WIPE 1                           ; that much of the frame, and the vector registers
    WIPE_FRAME %1
    CLEAR_VECTORS
%endmacro

; Entry points -------------------------------------------------------------------------------------

;   %1-%3   the name, the mode and the core
;   %4      optional: a subroutine in another file, which gets the call first if it is longer than
;           a batch. That takes two batches at a time, in these registers and in DOUBLE_CORE_FRAME
;           bytes and two of the mode's frames. It wipes them, and leaves `blocks` at what remains.
%macro ENTRY_POINT 3-4
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, esi, edi
        mov     schedule, arg1
        mov     input, arg3
        LOAD_CONSTANTS
    %endif
    %assign %%frame_size CORE_FRAME + %{2}_FRAME
    %if %0 == 4
        ALIGNED_FRAME DOUBLE_CORE_FRAME + 2 * %{2}_FRAME
        mov     frame, stack_pointer
        cmp     blocks, takes_ragged(%2) ? BATCH + 1 : 2 * BATCH
        jb      .batch
        extern  %4
        call    %4
        test    blocks, blocks
        jz      .wiped
    %elif %%frame_size > 0
        ALIGNED_FRAME %%frame_size
        mov     frame, stack_pointer
    %endif
.batch:
    %if takes_ragged(%2)
        cmp     blocks, BATCH
        jb      .ragged
    %endif
    %if POINTER == 4
        mov     arg3, input
        %ifnidn %2, ECB
            mov chain, arg5
        %endif
    %endif
    FETCH_BATCH %2
    %if PREFETCHES
        call    prefetch_next
    %endif
    call    %3
    %if POINTER == 4
        mov     input, arg3
        mov     output, arg2
        add     dword arg2, BATCH * BLOCK
    %endif
    DELIVER_BATCH %2
    NEXT_BATCH BATCH, .batch
    %if takes_ragged(%2)
        jmp     .done
.ragged:
        FETCH_BATCH %2, RAGGED
        call    %3
        DELIVER_BATCH %2, RAGGED
.done:
    %endif
    WIPE_FRAME %%frame_size
.wiped:
    CLEAR_VECTORS
END_FUNCTION
%endmacro

%endif
