; The part of Twofish's scalar key set-up that every keying option needs: the padded key, S and the
; 40 subkeys. twofish/setup/scalar.inc describes the whole.
;
; Needs:   PENTIUM, which is optional
; Defines: setup, local, s_byte, tables, q, mds, ZERO_SECRETS, EXPAND_SUBKEYS_SUBROUTINE

%ifndef TWOFISH_SETUP_SCALAR_SUBKEYS_INC
%define TWOFISH_SETUP_SCALAR_SUBKEYS_INC

%include "include/abi.inc"
%include "include/pairs.inc"
%include "include/registers.inc"
%include "twofish/fixed.inc"
%include "twofish/scalar/keying.inc"
%include "twofish/schedules.inc"

; The frame of an expand function, which its subroutines share.
struc setup
    .key:           resb 32             ; padded
    .sbox_key:      resd 4 * 4          ; S, with a word for each byte
    .sources:       resb 4 * POINTER    ; for each column, 256 bytes that are through its first q's
    .source_end:    resb POINTER
    .secrets_end:
    .schedule:      resb POINTER
    .large:         resb POINTER
    .key_layers:    resd 1              ; 2, 3 or 4
    .layers_left:   resd 1              ; below the sources, counting the XOR that they lack
    .inputs:        resd 2              ; of h, for the next pair of subkeys
endstruc

%define local(field)                stack_pointer + return_addresses * POINTER + setup. %+ field
%define s_byte(column, layer)       local(sbox_key) + 16 * (layer) + 4 * (column)
%define even_key(column, layer)     [local(key) + 8 * (layer) + (column)]
%define odd_key(column, layer)      [local(key) + 8 * (layer) + (column) + 4]

%define tables                      whole(ebp)
%define q_table(column, layer)      tables + q_offset(column, layer)
%define q(column, layer, index)     [q_table(column, layer) + whole(index)]
%define mds(column, index)          [tables + mds_offset(column) + 4 * whole(index)]

%macro ZERO_SECRETS 0
    xor     eax, eax
    %assign %%at 0
    %rep setup.secrets_end / POINTER
        mov [local(key) + %%at], whole(eax)
        %assign %%at %%at + POINTER
    %endrep
%endmacro

; Copies the key into the frame, as it may lie in the schedule, and counts its layers.
;   esi     in      the key
;   ecx     in      its length
;   edi     out     the layers
%macro PAD_KEY_BY_WORDS 0
    lea     edi, [whole(ecx) + 7]
    shr     edi, 3
    cmp     edi, 2
    adc     edi, 0
%%odd_byte:
    test    cl, 3
    jz      %%words
    mov     al, [whole(esi) + whole(ecx) - 1]
    mov     [local(key) + whole(ecx) - 1], al
    dec     ecx
    jnz     %%odd_byte
    jmp     %%done
%%words:
    mov     eax, [whole(esi) + whole(ecx) - 4]
    mov     [local(key) + whole(ecx) - 4], eax
    sub     ecx, 4
    jnz     %%words
%%done:
%endmacro

; S is RS times each eight bytes of the key, last first.
;   edi     in      the layers
%macro COMPUTE_S 0
    lea     whole(esi), [local(key) + 8 * whole(edi) - 8]
    lea     whole(edi), [local(sbox_key)]
%%word:
    CLEAR   ecx, edx
    %assign %%byte 0
    %rep 8
        %if PENTIUM
            xor     eax, eax
            mov     al, [whole(esi) + %%byte]
        %else
            movzx   eax, byte [whole(esi) + %%byte]
        %endif
        mov     ebx, eax
        shr     eax, 4
        and     ebx, 15
        xor     ecx, [tables + fixed.rs + 128 * %%byte + 4 * whole(ebx)]
        xor     edx, [tables + fixed.rs + 128 * %%byte + 64 + 4 * whole(eax)]
        %assign %%byte %%byte + 1
    %endrep
    xor     ecx, edx
    mov     [whole(edi)], cl
    mov     [whole(edi) + 4], ch
    shr     ecx, 16
    mov     [whole(edi) + 8], cl
    mov     [whole(edi) + 12], ch
    add     whole(edi), 16
    lea     whole(eax), [local(key)]
    sub     whole(esi), 8
    cmp     whole(esi), whole(eax)
    jae     %%word
%endmacro

; Adds to esi and edi what columns %1 and %1 + 1 give of h, for an even and an odd input.
;   %2      mov to start the sums, or xor
;   %3      the layers
%macro TWO_COLUMNS 3
    %if PENTIUM
        PAIR    {mov al, [local(inputs)]},          {mov bl, [local(inputs) + 4]}
        PAIR    {mov cl, al},                       {mov dl, bl}
        %assign %%layer %3
        %rep %3
            %assign %%layer %%layer - 1
            PAIR {mov al, q(%1, %%layer, eax)},     {mov bl, q(%1, %%layer, ebx)}
            PAIR {mov cl, q(%1 + 1, %%layer, ecx)}, {mov dl, q(%1 + 1, %%layer, edx)}
            PAIR {xor al, even_key(%1, %%layer)},   {xor bl, odd_key(%1, %%layer)}
            PAIR {xor cl, even_key(%1 + 1, %%layer)}, {xor dl, odd_key(%1 + 1, %%layer)}
        %endrep
        PAIR    {%2 esi, mds(%1, eax)},             {%2 edi, mds(%1, ebx)}
        PAIR    {xor esi, mds(%1 + 1, ecx)},        {xor edi, mds(%1 + 1, edx)}
    %else
        ONE_COLUMN %1, %2, %3
        ONE_COLUMN %1 + 1, xor, %3
    %endif
%endmacro

%macro ONE_COLUMN 3                     ; as TWO_COLUMNS, with the even input in edx
    %assign %%layer %3
    %rep %3
        %assign %%layer %%layer - 1
        %if %%layer == %3 - 1
            movzx   eax, byte [q_table(%1, %%layer) + whole(edx)]
            movzx   ebx, byte [q_table(%1, %%layer) + whole(edx) + 1]
        %else
            movzx   eax, byte q(%1, %%layer, eax)
            movzx   ebx, byte q(%1, %%layer, ebx)
        %endif
        movzx   ecx, byte even_key(%1, %%layer)
        xor     eax, ecx
        movzx   ecx, byte odd_key(%1, %%layer)
        xor     ebx, ecx
    %endrep
    %2      esi, mds(%1, eax)
    %2      edi, mds(%1, ebx)
%endmacro

%macro COMPUTE_SUBKEYS 1                ; the layers
    mov     edx, TWOFISH_SUBKEYS - 2
%%pair:
    %if PENTIUM
        PAIR    {mov [local(inputs)], edx},         {inc edx}
        PAIR    {mov [local(inputs) + 4], edx},     {xor eax, eax}
        PAIR    {xor ebx, ebx},                     {xor ecx, ecx}
    %endif
    TWO_COLUMNS 0, mov, %1
    TWO_COLUMNS 2, xor, %1
    rol     edi, 8
    add     esi, edi
    mov     whole(ecx), [local(schedule)]
    add     edi, esi
    %if PENTIUM
        mov edx, [local(inputs)]
    %endif
    rol     edi, 9
    mov     [whole(ecx) + 4 * whole(edx)], esi
    mov     [whole(ecx) + 4 * whole(edx) + 4], edi
    sub     edx, 2
    jnc     %%pair
%endmacro

; Starts each column at its first q, or at the row of the large tables that holds its first two.
%macro FIND_SOURCES 1                   ; the layers
    mov     whole(esi), [local(large)]
    test    whole(esi), whole(esi)
    jnz     %%large
    %assign %%column 0
    %rep 4
        lea     whole(eax), [q_table(%%column, %1 - 1)]
        mov     [local(sources) + POINTER * %%column], whole(eax)
        %assign %%column %%column + 1
    %endrep
    mov     dword [local(layers_left)], %1
    jmp     %%done
%%large:
    %assign %%column 0
    %rep 4
        %assign %%table 2 * which_q(%%column, %1 - 1) + which_q(%%column, %1 - 2)
        mov     eax, [s_byte(%%column, %1 - 1)]
        shl     eax, 8
        lea     whole(eax), [whole(esi) + large.two_layers + (%%table << 16) + whole(eax)]
        mov     [local(sources) + POINTER * %%column], whole(eax)
        %assign %%column %%column + 1
    %endrep
    mov     dword [local(layers_left)], %1 - 1
%%done:
%endmacro

; Makes the subroutine expand_subkeys, which every entry point calls. That takes the key as
; PAD_KEY_BY_WORDS does, writes the schedule's subkeys, and fills the frame.
%macro EXPAND_SUBKEYS_SUBROUTINE 0
    ADDRESS_HELPER tables
    %assign return_addresses 1
SUBROUTINE expand_subkeys
    ZERO_SECRETS
    PAD_KEY_BY_WORDS
    mov     [local(key_layers)], edi
    COMPUTE_S
    cmp     dword [local(key_layers)], 3
    ja      .four_layers
    je      .three_layers
    COMPUTE_SUBKEYS 2
    FIND_SOURCES    2
    ret
.three_layers:
    COMPUTE_SUBKEYS 3
    FIND_SOURCES    3
    ret
.four_layers:
    COMPUTE_SUBKEYS 4
    FIND_SOURCES    4
END_SUBROUTINE
    %assign return_addresses 0
%endmacro

%endif
