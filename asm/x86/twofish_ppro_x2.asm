; Fully keyed Twofish on two blocks at a time, in 32-bit code for wide out-of-order cores.
;
; One block leaves the ALUs of a wide core waiting half of the time, so the two blocks' rounds
; alternate. Both live in the frame: ebx holds the schedule, and the other registers a round's work.
; The Pentium Pro itself is bound by its decoders, and is faster with one block.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/scalar.inc"
%include "twofish/direction.inc"
%include "twofish/scalar/streams.inc"
%include "twofish/schedules.inc"

%define in_frame(at)    [esp + at], [esp + at + 4], [esp + at + 8], [esp + at + 12]
%define first_schedule  ebx
%define second_schedule ebx
%define first_words     in_frame(0)
%define second_words    in_frame(BLOCK)

%define input           ebp
%define output          dword arg2
%define blocks          dword arg4

%macro ENTER_BOTH 1
    mov         eax, [input + 4 * %1]
    ENTER_WORD  first, %1
    mov         eax, [input + BLOCK + 4 * %1]
    ENTER_WORD  second, %1
%endmacro

%macro LEAVE_BOTH 1
    LEAVE_WORD  first, %1
    mov         [edi + 4 * %1], eax
    LEAVE_WORD  second, %1
    mov         [edi + BLOCK + 4 * %1], eax
%endmacro

%macro PPRO_X2_ECB 2                    ; name, direction
FUNCTION %1, ebx, ebp, esi, edi
    LOCALS      2 * BLOCK
    %assign first_direction %2
    %assign second_direction %2
    mov         first_schedule, arg1
    mov         input, arg3
.pair:
    FOR_WORDS   ENTER_BOTH
    %assign %%done 0
    %rep TWOFISH_ROUNDS
        ROUND_OF first, %%done
        ROUND_OF second, %%done
        %assign %%done %%done + 1
    %endrep
    mov         edi, output
    FOR_WORDS   LEAVE_BOTH
    NEXT_BATCH  2, .pair
    xor         eax, eax
    STORE_WORDS esp, eax, eax, eax, eax
    STORE_WORDS esp + BLOCK, eax, eax, eax, eax
END_FUNCTION
%endmacro

; void name(const struct twofish_schedule *, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is positive and even.
PPRO_X2_ECB moray_twofish_ppro_x2_encrypt, ENCRYPTING
PPRO_X2_ECB moray_twofish_ppro_x2_decrypt, DECRYPTING
