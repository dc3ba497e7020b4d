; ECB, CTR, XTS, CBC and CFB decryption, and the cipher's part of GCM and OCB, around the core of a
; vector kernel, at any width of vector.inc.
;
; Data passes between mode and core in groups of vectors, from v0 up. The kernel defines:
;
;   BATCH                       blocks at a time, in whole groups
;   GROUP_VECTORS               the size of a group. The modes use the four registers after it.
;   CORE_FRAME                  bytes that the core may use at `frame`, which is aligned
;   PUT_GROUP n, GET_GROUP n    move group n from those registers to the core, and back, keeping
;                               the modes' four and every general register
;   encrypt_core, decrypt_core  subroutines, which may clobber every vector register, and
;                               rax, r10 and r11, or on i386 eax, ecx and edx
;   HAS_DOUBLE_BATCHES          optional: each entry point has a subroutine in another file, which
;                               takes two batches at a time in a DOUBLE_CORE_FRAME
;
; WIDE_MODES prefix then makes the entry points of struct moray_kernel:
;
;   void prefix_encrypt(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
;   void prefix_ctr(the same, uint8_t chain[16])
;
; and so on. `blocks` is a positive multiple of BATCH, and `output` may be `input`. `chain` is the
; first block's IV, counter or mask, and is left as that of the block after the last. On x86-64,
; `blocks` is any positive number, except for small sectors and OCB.
;
; No branch or address depends on key, data or `chain`. The frame and registers are wiped on return.

%if POINTER == 8
    %define schedule    arg1
    %define output      arg2
    %define input       arg3
    %define blocks      arg4
    %define chain       arg5
    %define frame       r9
%else
    %define schedule    ebx
    %define output      eax             ; these three are loaded again after the core
    %define input       ecx
    %define chain       edx
    %define blocks      dword arg4
    %define frame       edi
%endif

%assign GROUP   GROUP_VECTORS * VECTOR
%assign GROUPS  BATCH * BLOCK / GROUP

; Calls macro %1 with each register of group %2 and its offset in the batch, first to last.
%macro EACH_VECTOR 2
    %assign %%n 0
    %rep GROUP_VECTORS
        %1  v%[%%n], %2 * GROUP + %%n * VECTOR
        %assign %%n %%n + 1
    %endrep
%endmacro

%macro EACH_VECTOR_BACKWARDS 2
    %assign %%n GROUP_VECTORS
    %rep GROUP_VECTORS
        %assign %%n %%n - 1
        %1  v%[%%n], %2 * GROUP + %%n * VECTOR
    %endrep
%endmacro

; A mode is three macros. Each may use mode0 to mode3, which the core does not keep.
;   MODE_BEGIN_BATCH            before each batch
;   MODE_FETCH vector, offset   makes the cipher's input, first to last
;   MODE_DELIVER vector, offset takes its output, last to first
; MODE_FRAME is the number of bytes that it keeps at `mode_frame`.
%define mode_frame frame + CORE_FRAME

%macro NAME_MODE_REGISTERS 0
    %assign %%n 0
    %rep 4
        %assign %%register GROUP_VECTORS + %%n
        %xdefine mode%[%%n] v%[%%register]
        %assign %%n %%n + 1
    %endrep
%endmacro
NAME_MODE_REGISTERS

%macro FETCH_BATCH 1                    ; the mode
    %{1}_BEGIN_BATCH
    %assign %%group 0
    %rep GROUPS
        EACH_VECTOR %{1}_FETCH, %%group
        PUT_GROUP %%group
        %assign %%group %%group + 1
    %endrep
%endmacro

%macro DELIVER_BATCH 1
    %assign %%group GROUPS
    %rep GROUPS
        %assign %%group %%group - 1
        GET_GROUP %%group
        EACH_VECTOR_BACKWARDS %{1}_DELIVER, %%group
    %endrep
%endmacro

; A wide batch is read in one burst and written in another, and the CPU's own prefetcher rests
; during the rounds between. So this asks for the lines that come next. It costs 1.5% where they are
; in the cache already, as a short call's are likely to be.
%assign SHORT_CALL 16384 / BLOCK
%assign PREFETCHES BATCH * BLOCK >= 16 * VECTOR
%if PREFETCHES
SUBROUTINE prefetch_next
    cmp     blocks, SHORT_CALL
    jbe     .none
    %assign line 0
    %rep BATCH * BLOCK / 64
        prefetcht1 [output + line]
        prefetcht1 [input + BATCH * BLOCK + line]
        %assign line line + 64
    %endrep
    %undef line
.none:
END_SUBROUTINE
%endif

%macro WIPE_FRAME 1                     ; its size
    vpxor   xmm0, xmm0, xmm0
    %assign %%at 0
    %rep (%1) / VECTOR
        vmovdqa [frame + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

%macro WIPE 1                           ; the size of the frame
    WIPE_FRAME %1
    CLEAR_VECTORS
%endmacro

%macro CHECK_RAGGED 1                   ; whether a mode takes a last batch that is not full
    %assign takes_ragged 0
    %if POINTER == 8
        %ifndef %{1}_IN_WHOLE_BATCHES
            %assign takes_ragged 1
        %endif
    %endif
%endmacro

%macro ENTRY_POINT 3                    ; name, mode, core
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, esi, edi
        mov     schedule, arg1
        mov     input, arg3
        LOAD_CONSTANTS
    %endif
    CHECK_RAGGED %2
    %assign %%frame_size CORE_FRAME + %{2}_FRAME
    %ifdef HAS_DOUBLE_BATCHES
        ALIGNED_FRAME DOUBLE_CORE_FRAME + 2 * %{2}_FRAME
        mov     frame, stack_pointer
        cmp     blocks, takes_ragged ? BATCH + 1 : 2 * BATCH
        jb      .batch
        extern  %{1}_double
        call    %{1}_double
        test    blocks, blocks
        jz      .wiped
    %elif %%frame_size > 0
        ALIGNED_FRAME %%frame_size
        mov     frame, stack_pointer
    %endif
.batch:
    %if takes_ragged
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
    %if takes_ragged
        jmp     .done
.ragged:
        FETCH_BATCH RAGGED_%2
        call    %3
        DELIVER_BATCH RAGGED_%2
.done:
    %endif
    WIPE_FRAME %%frame_size
.wiped:
    CLEAR_VECTORS
END_FUNCTION
%endmacro

; ECB ----------------------------------------------------------------------------------------------

%assign ECB_FRAME 0
%define ECB_BEGIN_BATCH

%macro ECB_FETCH 2
    vmovdqu     %1, [input + %2]
%endmacro

%macro ECB_DELIVER 2
    vmovdqu     [output + %2], %1
%endmacro

; CBC decryption -----------------------------------------------------------------------------------
; Delivering last to first means that, in place, each ciphertext block is read before it is lost.

%assign CBC_FRAME 2 * VECTOR            ; the IV, and then the first vector of ciphertext
%define CBC_FETCH ECB_FETCH

%macro CBC_BEGIN_BATCH 0
    vmovdqu     lane0(mode0), [chain]
    vmovdqu     mode1, [input]
    vmovdqu     lane0(mode2), [input + (BATCH - 1) * BLOCK]
    vmovdqa     [mode_frame], lane0(mode0)
    vmovdqu     [mode_frame + BLOCK], mode1
    vmovdqu     [chain], lane0(mode2)
%endmacro

%macro CBC_DELIVER 2
    %if %2 == 0
        vpxor   %1, %1, [mode_frame]
    %else
        XOR_MEMORY %1, [input + %2 - BLOCK], mode0
    %endif
    vmovdqu     [output + %2], %1
%endmacro

; CFB decryption -----------------------------------------------------------------------------------
; The cipher takes the blocks that CBC would add afterwards.

%assign CFB_FRAME CBC_FRAME
%define CFB_BEGIN_BATCH CBC_BEGIN_BATCH
%define CFB_DELIVER CTR_DELIVER

%macro CFB_FETCH 2
    %if %2 == 0
        vmovdqa %1, [mode_frame]
    %else
        vmovdqu %1, [input + %2 - BLOCK]
    %endif
%endmacro

; --------------------------------------------------------------------------------------------------

%include "modes/ctr.inc"
%include "modes/xts.inc"
%include "modes/aead.inc"
%if POINTER == 8
    %include "modes/cbc_tiles.inc"
    %include "modes/ragged.inc"
%endif

; Calls macro %1 with the name, mode and core of each entry point with the prefix %2.
%macro EACH_WIDE_MODE 2
    %1      %{2}_encrypt,       ECB, encrypt_core
    %1      %{2}_decrypt,       ECB, decrypt_core
    %1      %{2}_cbc_decrypt,   CBC, decrypt_core
    %1      %{2}_cfb_decrypt,   CFB, encrypt_core
    %1      %{2}_ctr,           CTR, encrypt_core
    %1      %{2}_ctr32,         GCM, encrypt_core
    %1      %{2}_xts_encrypt,   XTS, encrypt_core
    %1      %{2}_xts_decrypt,   XTS, decrypt_core
    %if BATCH * BLOCK > SECTOR
        %1  %{2}_sectors_encrypt, SECTORS, encrypt_core
        %1  %{2}_sectors_decrypt, SECTORS, decrypt_core
    %endif
    %if BATCH * BLOCK >= SPAN
        %1  %{2}_ocb_encrypt,   SEAL, encrypt_core
        %1  %{2}_ocb_decrypt,   OPEN, decrypt_core
    %endif
%endmacro

%macro WIDE_MODES 1
    %if POINTER == 8
        CBC_IN_TILES %{1}_cbc_tiles
    %endif
    EACH_WIDE_MODE ENTRY_POINT, %1
%endmacro
