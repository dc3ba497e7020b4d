; Serpent in CBC with a message and a key in each 32-bit lane, on SSE2, AVX2 or AVX-512. The
; including file sets VECTOR and PARTS.
;
; The rounds are those of serpent/vector/transposed.inc, but a subkey is gathered from every lane's plain
; schedule and transposed like the blocks, where that file broadcasts it. A call does so once, into
; its frame. That takes 528 bytes a lane, and 16 lanes would pass the library's 8 KiB of stack. So
; there it keeps only some subkeys of each eight. The others are gathered afresh for each block,
; which depends on no round and so fills the gaps in their chain.
;
;     v0 up       the chains, as blocks and then as x0 to x3, of PARTS registers each
;     after them  y0 to y3, which also take the gathered input and subkeys
;     v8 to v11   room to transpose a fresh subkey, if there is only one part
;
; Operations a round, for each part:
;
;                 as serpent/vector/transposed.inc    a fresh subkey  fresh, of 33    in all
;     SSE2        46.1                    8               0               46.1
;     AVX2        46.1                    12              9               49.5
;     AVX-512     23.3                    20              9               28.9
;
; Leaks: nothing. No branch or address depends on key or data.

%include "serpent/vector/transposed.inc"
%include "modes/slots.inc"
%include "serpent/schedule.inc"

%if POINTER == 8
    %define lanes       arg1
    %define chains      arg2
    %define len         arg3
    %define schedules   arg4
    %define at          r8
    %define next_subkey rax             ; as an offset in each schedule
    %define kept        r9              ; the last subkey taken from the frame
    %define pointer     r10
%else
    %define lanes       ebx
    %define chains      pointer         ; loaded where it is needed
    %define len         arg3
    %define schedules   edi
    %define at          esi
    %define next_subkey eax
    %define kept        ecx
    %define pointer     edx
%endif

; Gathering and scattering -------------------------------------------------------------------------

; Calls macro %1 with each register of the state, and the number of its first block.
%macro EACH_REGISTER 1
    %assign %%n 0
    %rep 4 * PARTS
        %assign %%word %%n % 4
        %assign %%part %%n / 4
        %1  x%[%%word]_%[%%part], %%n * LANES
        %assign %%n %%n + 1
    %endrep
%endmacro

%if VECTOR == 64
    %define vinserti128     vinserti32x4
    %define vextracti128    vextracti32x4
%endif

; Fills %1 with a block from each of the pointers at %2, which are %3 bytes apart, plus %4.
%macro GATHER 4
    %assign %%n 0
    %rep LANES
        mov     pointer, [%2 + %%n * %3]
        %if %%n == 0
            vmovdqu     lane0(%1), [pointer + %4]
        %else
            vinserti128 %1, %1, [pointer + %4], %%n
        %endif
        %assign %%n %%n + 1
    %endrep
%endmacro

%macro ADD_INPUT 2
    GATHER  y0_0, lanes + %2 * lane_size + lane.input, lane_size, at
    vpxor   %1, %1, y0_0
%endmacro

%macro SCATTER_OUTPUT 2
    %assign %%n 0
    %rep LANES
        mov     pointer, [lanes + (%2 + %%n) * lane_size + lane.output]
        %if %%n == 0
            vmovdqu      [pointer + at], lane0(%1)
        %else
            vextracti128 [pointer + at], %1, %%n
        %endif
        %assign %%n %%n + 1
    %endrep
%endmacro

%macro LOAD_CHAINS 2
    vmovdqu %1, [chains + %2 * BLOCK]
%endmacro

%macro STORE_CHAINS 2
    vmovdqu [chains + %2 * BLOCK], %1
%endmacro

; Subkeys ------------------------------------------------------------------------------------------
; A subkey's place is that of the S-box before it, in the loop of eight rounds. The first's is 7.

%if BATCH < 16
    %assign KEPT_PLACES 0b11111111
%elifdef WIN64                          ; its larger frames leave less of the 8 KiB
    %assign KEPT_PLACES 0b01110101
%else
    %assign KEPT_PLACES 0b01110111
%endif
%define is_kept(place) (KEPT_PLACES >> (place) & 1)

; The frame has a slot for the fresh subkey, and then one for each that is kept.
%assign SLOT    BATCH * SERPENT_SUBKEY
%assign FRAME   SLOT
%assign n 0
%rep SERPENT_ROUNDS + 1
    %assign FRAME FRAME + SLOT * is_kept((n + 7) % 8)
    %assign n n + 1
%endrep

%if PARTS == 2
    %define spares y0_1, y1_1, y2_1, y3_1
%elif is_kept(7)                        ; and so all are, before the chains are loaded
    %define spares x0_0, x1_0, x2_0, x3_0
%else
    %define spares v8, v9, v10, v11
%endif

; Writes the subkey at next_subkey to the slot at %1.
%macro GATHER_SUBKEY 1
    %assign %%part 0
    %rep PARTS
        %assign %%n 0
        %rep 4
            %assign %%lane (4 * %%part + %%n) * LANES
            GATHER  y%[%%n]_0, schedules + %%lane * POINTER, POINTER, next_subkey
            %assign %%n %%n + 1
        %endrep
        TRANSPOSE_WORDS y0_0, y1_0, y2_0, y3_0, spares
        %assign %%n 0
        %rep 4
            vmovdqa [%1 + (4 * %%part + %%n) * VECTOR], y%[%%n]_0
            %assign %%n %%n + 1
        %endrep
        %assign %%part %%part + 1
    %endrep
%endmacro

%macro FIRST_SUBKEY 0
    xor     next_subkey, next_subkey
    mov     kept, stack_pointer
%endmacro

%macro KEEP_SUBKEY 1                    ; its place
    %if is_kept(%1)
        add     kept, SLOT
        GATHER_SUBKEY kept
    %endif
%endmacro

%macro KEEP_SUBKEYS 0
    FIRST_SUBKEY
    KEEP_SUBKEY 7
.eight_subkeys:
    %assign %%place 0
    %rep 8
        add     next_subkey, SUBKEY_SIZE
        KEEP_SUBKEY %%place
        %assign %%place %%place + 1
    %endrep
    cmp     next_subkey, SERPENT_ROUNDS * SUBKEY_SIZE
    jne     .eight_subkeys
%endmacro

; Makes `subkey` the address of a slot that holds the one at next_subkey.
%macro FIND_SUBKEY 1                    ; its place
    %if is_kept(%1)
        add     kept, SLOT
        %define subkey kept
    %else
        GATHER_SUBKEY stack_pointer
        %define subkey stack_pointer
    %endif
%endmacro

%unmacro XOR_SUBKEY 2
%macro XOR_SUBKEY 2
    EACH_PART vpxor of(%1), of(%1), [subkey + (4 * part + %2) * VECTOR]
%endmacro

%macro WIPE_FRAME 0
    vpxor   xmm0, xmm0, xmm0
    mov     next_subkey, FRAME - SLOT
.slot:
    %assign %%at 0
    %rep SLOT / VECTOR
        vmovdqa [stack_pointer + next_subkey + %%at], v0
        %assign %%at %%at + VECTOR
    %endrep
    sub     next_subkey, SLOT
    jae     .slot
%endmacro

; --------------------------------------------------------------------------------------------------

; Defines the moray_many_keys_fn of c_glue/registry/registry.h, for BATCH lanes:
;
;   void %1(const struct moray_slot *lanes, uint8_t *chains, size_t len,
;           const void *const *schedules)
;
; Each step reads every lane's block before it writes any, so two lanes may be the same.
%macro CBC_IN_LANES 1
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, esi, edi
    %endif
    ALIGNED_FRAME FRAME
    %if POINTER == 4
        mov     lanes, arg1
        mov     schedules, arg4
    %endif
    KEEP_SUBKEYS
    %if POINTER == 4
        mov     chains, arg2
    %endif
    EACH_REGISTER LOAD_CHAINS
    xor     at, at
.block:
    EACH_REGISTER ADD_INPUT
    FIRST_SUBKEY
    FIND_SUBKEY 7
    WORD_ROUNDS ENCRYPT, SERPENT_ROUNDS * SUBKEY_SIZE, FIND_SUBKEY
    mov     pointer, [lanes + lane.output]
    test    pointer, pointer
    jz      .next
    EACH_REGISTER SCATTER_OUTPUT
.next:
    add     at, BLOCK
    cmp     at, len
    jne     .block
    %if POINTER == 4
        mov     chains, arg2
    %endif
    EACH_REGISTER STORE_CHAINS
    WIPE_FRAME
    CLEAR_VECTORS
END_FUNCTION
%endmacro
