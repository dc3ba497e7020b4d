; Twofish's five keying options for i386, one block at a time. It is assembled twice: with PENTIUM
; as 1 for that CPU's two pipes, and as 0 for the Pentium Pro and everything later. Only the order
; of a round differs, and with it the way that a byte becomes an index.
;
; Seven registers cannot hold the block, two results of g, two indices and a pointer. So the block
; lives in the frame, and only the half that has just changed is in registers as well.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%include "include/abi.inc"
%include "include/batch.inc"
%include "include/pairs.inc"
%include "twofish/scalar/common.inc"
%include "twofish/scalar/compile.inc"

struc mode
    .block:         resd 4
    .offset:        resd 1              ; from the buffers' ends to this block
    .fixed:         resd 1              ; the address of the fixed tables; for a Pentium, over 4
    .subkeys:       resd 1              ; where rounds loop: ebp, moved on by those done
endstruc

%define local(field)    esp + stack_depth - frame_depth + mode. %+ field
%define state(index)    local(block) + 4 * (index)

; ebp points at the tables, which puts the rounds' subkeys within a one-byte displacement too.
%define schedule_at(pointer) pointer - twofish.tables
%define schedule        schedule_at(ebp)
%define output_end      arg2
%define input_end       arg3
%define iv              arg5

; Zero keying loops over pairs of rounds, as 16 of them would not fit a code cache of 8 KiB.
%define looped          (keying == ZERO)

; A round changes one word by a rotation and then an XOR, and the other by an XOR and then a
; rotation. The first is ready a clock sooner, so the next round starts with it. These name each
; word's place in its half, which is also the column that its byte 0 goes down.
%define early           (direction == ENCRYPTING)
%define late            (direction == DECRYPTING)

%define subkey(place)   round_subkey(round_after(done), place)

; a and b are the half in registers. Outside the rounds, c and d hold the other.
%macro NAME_WORDS 4                     ; the early word, the late one, c, d
    %define late_word %2
    %if direction == ENCRYPTING
        %define a %2
        %define b %1
    %else
        %define a %1
        %define b %2
    %endif
    %define c %3
    %define d %4
%endmacro

; Both define NAME_REGISTERS, START_ROUNDS, ROUND and FINISH_ROUNDS.
%if PENTIUM
    %include "twofish/scalar/round_pentium.inc"
%else
    %include "twofish/scalar/round_ppro.inc"
%endif

; Takes the whitened block as a, b and words 2 and 3 of the frame's. Leaves it the same way.
; Each round has
;   done        the rounds before it, or in a loop those in this turn
;   fresh       the index in the frame of the half that it reads
;   stale       and of the half that it changes
%macro ROUNDS 0
    %if looped
        mov     [local(subkeys)], ebp
    %endif
    START_ROUNDS
%%two_rounds:
    %assign done 0
    %rep (looped ? 2 : TWOFISH_ROUNDS)
        %assign fresh 2 * (done % 2)
        %assign stale 2 - fresh
        ROUND
        %assign done done + 1
    %endrep
    %if looped
        mov     esi, [local(subkeys)]
        add     esi, TWO_ROUNDS
        mov     [local(subkeys)], esi
        sub     esi, ebp
        cmp     esi, TWO_ROUNDS * (TWOFISH_ROUNDS / 2)
        jne     %%two_rounds
    %endif
    FINISH_ROUNDS
%endmacro

; Takes the offset in esi, and the end of the input in edi.
%macro BLOCK_LOOP 0
%%block:
    %if chained
        EACH_WORD   xor, edi + esi, c, d, a, b
        WHITEN      first_whitening, c, d, a, b
        PAIR        {mov [state(2)], a},        {mov [state(3)], b}
        PAIR        {mov a, c},                 {mov b, d}
    %else
        EACH_WORD   mov, edi + esi, a, b, c, d
        WHITEN      first_whitening, a, b, c, d
        PAIR        {mov [state(2)], c},        {mov [state(3)], d}
    %endif
    ROUNDS
    mov         esi, [local(offset)]
    mov         edi, output_end
    mov         c, [state(2)]
    mov         d, [state(3)]
    add         esi, BLOCK
    WHITEN      last_whitening, c, d, a, b
    STORE_WORDS edi + esi - BLOCK, c, d, a, b
    PAIR        {mov edi, input_end},           {mov [local(offset)], esi}
    PAIR        {test esi, esi},                {jnz %%block}
%endmacro

ADDRESS_HELPER eax

%macro OPEN_MODE 1
FUNCTION %1, ebx, ebp, esi, edi
    LOCALS  mode_size
    %assign frame_depth stack_depth
    NAME_REGISTERS
    PAIR    {mov ecx, arg4},                    {xor esi, esi}
    PAIR    {shl ecx, 4},                       {mov ebp, arg1}
    PAIR    {mov edx, arg2},                    {mov edi, arg3}
    PAIR    {add edx, ecx},                     {add edi, ecx}
    PAIR    {sub esi, ecx},                     {add ebp, twofish.tables}
    PAIR    {mov output_end, edx},              {mov input_end, edi}
    mov     [local(offset)], esi
    %if keying > FULL
        LOAD_ADDRESS eax, moray_twofish_fixed
        %if PENTIUM
            shr eax, 2
        %endif
        mov     [local(fixed)], eax
    %endif
    %if chained
        mov         b, iv
        EACH_WORD   mov, b, c, d, a, b
    %endif
%endmacro

%macro CLOSE_MODE 0
    %if chained
        mov         edi, iv
        STORE_WORDS edi, c, d, a, b
    %endif
    STORE_WORDS local(block), esi, esi, esi, esi        ; the offset, now zero
END_FUNCTION
%endmacro

%include "twofish/scalar/options.inc"
