; OCB's offsets and checksum, at any width of vector.inc: one pass before the cipher's ECB, and one
; after. Kernels with a batch of 64 blocks also have OCB as a fused mode: see modes/ocb.inc.
;
; Block n moves the offset by L_i, where i counts n's trailing zeros. In a group of eight that
; starts after a multiple of eight, only the last step has to be looked up. Other blocks go singly.
;
; The second pass works the offsets out again. That is no dearer than loading them, and it needs no
; buffer, so a call can be four times as long as a mode's chunk.
;
; Leaks: nothing. Branches and addresses depend on lengths alone.
;
; Needs:   VECTOR
; Defines: OCB_ENTRY_POINT

%ifndef AEAD_OCB_INC
%define AEAD_OCB_INC

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/vector.inc"

%assign GROUP 8

%assign OFFSET  0                       ; in the state
%assign SUM     BLOCK

%if POINTER == 8
    %define state   arg1
    %define output  arg2
    %define input   arg3
    %define blocks  arg4
    %define number  arg5                ; of the last block done
    %define steps   arg6
    %define index   rax
%else
    %define state   eax                 ; loaded again at the end
    %define output  edi
    %define input   esi
    %define blocks  ecx
    %define number  edx
    %define steps   ebx
    %define index   eax
%endif

%xdefine offset v0                      ; of the last block done, in every lane
%xdefine sum    v1
%xdefine data   v2
%xdefine step   v3

; Counts %1 more blocks, and loads the last one's step.
%macro FIND_STEP 1
    add         number, %1
    bsf         index, number
    add         index, index
    BROADCAST_LANE step, [steps + 8 * index]
%endmacro

; Masks the blocks at place %1 with %2, and sums those at `summed`. %3 is `data` at that width.
%macro MASK_AND_SUM 3
    vmovdqu     %3, [input + %1]
    %ifidn summed, input
        vpxor   sum, sum, data
        vpxor   %3, %3, %2
    %else
        vpxor   %3, %3, %2
        vpxor   sum, sum, data
    %endif
    vmovdqu     [output + %1], %3
%endmacro

%macro MASK_BLOCK 2                     ; its place in the data, and its step
    vpxor       offset, offset, %2
    MASK_AND_SUM %1, lane0(offset), lane0(data)
%endmacro

; Groups -------------------------------------------------------------------------------------------

%xdefine l0 v4                          ; L_0 to L_2, in every lane
%xdefine l1 v5
%xdefine l2 v7

; The wider vectors keep how far a group's blocks are from the offset before it, but for the last
; one's step. Block n has L_i if its Gray code has bit i.
%if LANES == 2
    %xdefine to_1_and_2 v4              ; L_0, and L_0 + L_1
    %xdefine to_3_and_4 v5              ; L_1, and L_1 + L_2
    %xdefine to_5_and_6 v6              ; L_0 + L_1 + L_2, and L_0 + L_2. The seventh is L_2 away.
    %assign  UPPER_LANE 0xf0
%elif LANES == 4
    %xdefine to_1_to_4  v6
    %xdefine to_5_to_8  v4
    %xdefine second     v5              ; the group is `data` and this
    %define  last_lane  k1
    %assign  XOR_ALL    0x96
%endif

%macro PICK_LANES 1                     ; a bit for each lane, to k1 as a bit for each element
    mov         eax, (%1 & 1) * 0xf | (%1 & 2) * 0x78 | (%1 & 4) * 0x3c0 | (%1 & 8) * 0x1e00
    kmovw       k1, eax
%endmacro

%macro PREPARE_GROUPS 0
    BROADCAST_LANE l0, [steps]
    BROADCAST_LANE l1, [steps + BLOCK]
    BROADCAST_LANE l2, [steps + 2 * BLOCK]
    %if LANES == 2
        vpxor       data, l0, l1
        vpxor       step, l1, l2
        vpblendd    to_5_and_6, data, l0, UPPER_LANE
        vpxor       to_5_and_6, to_5_and_6, l2
        vpblendd    to_1_and_2, l0, data, UPPER_LANE
        vpblendd    to_3_and_4, l1, step, UPPER_LANE
    %elif LANES == 4
        PICK_LANES  0b0011
        vmovdqa     l0{k1}{z}, l0
        vmovdqa     to_1_to_4, l0
        vpxor       to_5_to_8, l0, l2
        PICK_LANES  0b1110
        vpxor       to_1_to_4{k1}, to_1_to_4, l1
        PICK_LANES  0b0001
        vpxor       to_5_to_8{k1}, to_5_to_8, l1
        PICK_LANES  0b1000
        vpxor       to_1_to_4{k1}, to_1_to_4, l2
    %endif
%endmacro

%macro MASK_PAIR 2                      ; its place in the data, and its distances
    vpxor       step, offset, %2
    MASK_AND_SUM %1, step, data
%endmacro

%macro MASK_GROUP 0
    %if LANES == 1
        FIND_STEP   GROUP
        MASK_BLOCK  0 * BLOCK, l0
        MASK_BLOCK  1 * BLOCK, l1
        MASK_BLOCK  2 * BLOCK, l0
        MASK_BLOCK  3 * BLOCK, l2
        MASK_BLOCK  4 * BLOCK, l0
        MASK_BLOCK  5 * BLOCK, l1
        MASK_BLOCK  6 * BLOCK, l0
        MASK_BLOCK  7 * BLOCK, step
    %elif LANES == 2
        MASK_PAIR   0 * VECTOR, to_1_and_2
        MASK_PAIR   1 * VECTOR, to_3_and_4
        MASK_PAIR   2 * VECTOR, to_5_and_6
        FIND_STEP   GROUP
        vpxor       data, offset, l2
        vpxor       offset, data, step
        vpblendd    step, data, offset, UPPER_LANE
        MASK_AND_SUM 3 * VECTOR, step, data
    %else
        FIND_STEP   GROUP
        vmovdqu     data, [input]
        vmovdqu     second, [input + VECTOR]
        %ifidn summed, input
            vpternlogd sum, data, second, XOR_ALL
        %endif
        vpternlogd  data, offset, to_1_to_4, XOR_ALL
        vpternlogd  second, offset, to_5_to_8, XOR_ALL
        vpxor       second{last_lane}, second, step
        vpternlogd  offset, l2, step, XOR_ALL
        %ifidn summed, output
            vpternlogd sum, data, second, XOR_ALL
        %endif
        vmovdqu     [output], data
        vmovdqu     [output + VECTOR], second
    %endif
%endmacro

; Entry points -------------------------------------------------------------------------------------

; Makes a moray_ocb_fn, which sums the blocks at %2: `input` or `output`.
;
;     void name(void *state, uint8_t *output, const uint8_t *input, size_t blocks, size_t number,
;               const uint8_t *steps)
;
; For each of 1 to 256 blocks, it moves the state's offset on and XORs it into the block. `number`
; counts the blocks before these, modulo 256. `steps` is RFC 7253's L_0 to L_7, and then the L for
; the next multiple of 256. `output` may be `input`, and nothing need be aligned. The vector
; registers that it used are zero on return.
%macro OCB_ENTRY_POINT 2
    %xdefine summed %2
    %if POINTER == 8
        FUNCTION %1
    %else
        FUNCTION %1, ebx, esi, edi
        mov     state, arg1
        mov     output, arg2
        mov     input, arg3
        mov     blocks, arg4
        mov     number, arg5
        mov     steps, arg6
    %endif
    BROADCAST_LANE offset, [state + OFFSET]
    vmovdqu     lane0(sum), [state + SUM]
    PREPARE_GROUPS
.next:
    cmp         blocks, GROUP
    jb          .block
    test        number, GROUP - 1
    jnz         .block
    MASK_GROUP
    NEXT_BATCH  GROUP, .next
    jmp         .done
.block:
    FIND_STEP   1
    MASK_BLOCK  0, step
    NEXT_BATCH  1, .next
.done:
    %if POINTER == 4
        mov     state, arg1
    %endif
    XOR_LANES   sum, sum, data
    vmovdqu     [state + OFFSET], lane0(offset)
    vmovdqu     [state + SUM], lane0(sum)
    CLEAR_EIGHT_VECTORS
END_FUNCTION
%endmacro

%endif
