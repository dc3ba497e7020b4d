; Twofish's key set-up for full, partial, minimal and zero keying, on i386 and x86-64.
;
; The subkeys take 40 runs of h with every key byte read from memory. The S-boxes take 1,024 trips
; down a column, so they go a column at a time with its key bytes in registers: a layer is then one
; load and one XOR. Large tables replace the first layer and the q of the next.
;
; A carrier is a register that takes one byte down a column. A Pentium runs one in each pipe. Later
; CPUs overlap trips by themselves, but do it better with as many carriers as the registers allow.
;
; Needs:   PENTIUM, which is optional; EXPAND_SUBKEYS_SUBROUTINE before the first entry point
; Defines: SCALAR_EXPAND

%ifndef TWOFISH_SETUP_SCALAR_INC
%define TWOFISH_SETUP_SCALAR_INC

%include "include/abi.inc"
%include "include/pairs.inc"
%include "include/registers.inc"
%include "twofish/scalar/keying.inc"
%include "twofish/schedules.inc"
%include "twofish/setup/scalar_subkeys.inc"

%define source      whole(esi)
%define destination whole(edi)

; The carriers, and where a column's key bytes are, from the last that a trip needs.
%if PENTIUM
    %define CARRIERS        eax, ebx
    %assign CARRIER_COUNT   2
    %define column_key_0    dh
    %define column_key_1    ch
    %define column_key_2    dl
    %define column_key_3    cl
%elif POINTER == 4
    %define CARRIERS        eax
    %assign CARRIER_COUNT   1
    %define column_key_0    ebx
    %define column_key_1    ecx
    %define column_key_2    edx
    %define column_key_3    [s_byte(column, 3)]
%else
    %define CARRIERS        eax, ebx, ecx, edx
    %assign CARRIER_COUNT   4
    %define column_key_0    r8d
    %define column_key_1    r9d
    %define column_key_2    r10d
    %define column_key_3    r11d
%endif

%assign UNROLLED (PENTIUM ? 16 : POINTER)   ; entries in a turn of a column's loop

; The entry that a carrier takes on the turn's trip number `trip`. A Pentium's two are in different
; cache banks, as bytes and as words.
%define carried_entry \
    (PENTIUM ? ((trip & 3) + 2 * (trip & 4)) ^ 5 * carrier_number \
             : trip * CARRIER_COUNT + carrier_number)

; The steps of a trip down a column, for carrier %1. A Pentium writes only a carrier's low byte.
%macro LOAD_BYTE 2
    %if PENTIUM
        mov     byte0(%1), %2
    %else
        movzx   %1, byte %2
    %endif
%endmacro

%macro READ_SOURCE 1
    LOAD_BYTE %1, [source + carried_entry]
%endmacro

%macro THROUGH_Q 1
    LOAD_BYTE %1, q(column, layer, %1)
%endmacro

%macro ADD_KEY_BYTE 1
    %assign %%key layer - last_layer
    %if PENTIUM
        xor     byte0(%1), column_key_%[%%key]
    %else
        xor     %1, column_key_%[%%key]
    %endif
%endmacro

%macro THROUGH_MDS 1
    mov     %1, mds(column, %1)
%endmacro

%macro WRITE_WORD 1
    mov     [destination + TABLE_STRIDE * carried_entry], %1
%endmacro

%macro WRITE_BYTE 1
    mov     [destination + carried_entry], byte0(%1)
%endmacro

; Takes step %1 in each of the carriers %2...
%macro IN_EACH 2-5
    %define %%step %1
    %assign carrier_number 0
    %rep CARRIER_COUNT
        %rotate 1
        %%step  %1
        %assign carrier_number carrier_number + 1
    %endrep
%endmacro

; Takes an entry for each carrier down the column.
;   %1  go through layers %1 - 1 down to `last_layer`; `source` has supplied the first one's q
;   %2  1 to go on through MDS and write words
%macro TRIP 2
    %assign layer %1 - 1
    IN_EACH     READ_SOURCE, CARRIERS
    IN_EACH     ADD_KEY_BYTE, CARRIERS
    %rep layer - last_layer
        %assign layer layer - 1
        IN_EACH THROUGH_Q, CARRIERS
        IN_EACH ADD_KEY_BYTE, CARRIERS
    %endrep
    %if %2
        IN_EACH THROUGH_MDS, CARRIERS
        IN_EACH WRITE_WORD, CARRIERS
        %if PENTIUM
            CLEAR CARRIERS
        %endif
    %else
        IN_EACH WRITE_BYTE, CARRIERS
    %endif
%endmacro

; Points `source` and `destination` at the column's start, and notes where `source` ends.
;   %1  1 for a table of words
%macro START_COLUMN 1
    mov     source, [local(sources) + POINTER * column]
    mov     destination, [local(schedule)]
    lea     whole(eax), [source + 256]
    add     destination, (%1 ? table_offset(column) : twofish_bytes.sboxes + 256 * column)
    mov     [local(source_end)], whole(eax)
%endmacro

%macro NEXT_ENTRIES 3                   ; the steps of `source` and `destination`, the loop's top
    add     source, %1
    add     destination, %2
    cmp     source, [local(source_end)]
    jne     %3
%endmacro

; A Pentium waits a clock between writing a carrier and reading a table with it. With only two key
; bytes, cl and dl are free to hold a trip's results until the next trip can store them in that
; clock.
%macro OVERLAPPED_TRIPS 0
    %rep UNROLLED / CARRIER_COUNT
        %assign layer last_layer + 1
        IN_EACH READ_SOURCE, CARRIERS
        IN_EACH ADD_KEY_BYTE, CARRIERS
        %if trip > 0
            %assign trip trip - 1
            IN_EACH WRITE_BYTE, ecx, edx
            %assign trip trip + 1
        %endif
        %assign layer last_layer
        PAIR    {mov cl, q(column, layer, eax)}, {mov dl, q(column, layer, ebx)}
        IN_EACH ADD_KEY_BYTE, ecx, edx
        %assign trip trip + 1
    %endrep
    %assign trip trip - 1
    IN_EACH WRITE_BYTE, ecx, edx
%endmacro

%macro FILL_COLUMN 2                    ; as TRIP
    START_COLUMN %2
    %assign %%key 0
    %rep %1 - last_layer
        %ifid column_key_%[%%key]
            mov column_key_%[%%key], [s_byte(column, last_layer + %%key)]
        %endif
        %assign %%key %%key + 1
    %endrep
    %if PENTIUM
        CLEAR   CARRIERS
    %endif
%%entries:
    %assign trip 0
    %if PENTIUM && !%2 && %1 - last_layer == 2
        OVERLAPPED_TRIPS
    %else
        %rep UNROLLED / CARRIER_COUNT
            TRIP    %1, %2
            %assign trip trip + 1
        %endrep
    %endif
    NEXT_ENTRIES UNROLLED, UNROLLED * (%2 ? TABLE_STRIDE : 1), %%entries
%endmacro

; When all that is left of a table of bytes is the XOR of layer %1, a word holds four entries.
%macro XOR_COLUMN 1
    START_COLUMN 0
    imul    ecx, [s_byte(column, %1)], 0x01010101
%%entries:
    %assign %%at 0
    %rep 4
        mov     eax, [source + %%at]
        mov     ebx, [source + %%at + 4]
        xor     eax, ecx
        xor     ebx, ecx
        mov     [destination + %%at], eax
        mov     [destination + %%at + 4], ebx
        %assign %%at %%at + 8
    %endrep
    NEXT_ENTRIES 32, 32, %%entries
%endmacro

%macro EACH_COLUMN 1+
    %assign column 0
    %rep 4
        %1
        %assign column column + 1
    %endrep
%endmacro

; Fills all four tables, from whichever layer the sources have reached.
;   %1      the layer to stop at
;   %2      1 for tables of words
%macro FILL_TABLES 2
    %assign last_layer %1
    %assign %%from %1 + 1
    %rep 4 - %1
        %if %%from < 4
            cmp dword [local(layers_left)], %%from
            jne .above_%[%%from]
        %endif
        %if %%from == %1 + 1 && !%2
            EACH_COLUMN XOR_COLUMN %1
        %else
            EACH_COLUMN FILL_COLUMN %%from, %2
        %endif
        %if %%from < 4
            jmp .done
.above_%[%%from]:
        %endif
        %assign %%from %%from + 1
    %endrep
.done:
%endmacro

; Finds the column's finished table in the 256 MiB. It is seldom in any cache, so where the
; CPU can prefetch, the misses of all four columns overlap.
%macro FIND_FINISHED 0
    mov     esi, [s_byte(column, 1)]
    shl     esi, 8
    add     esi, [s_byte(column, 0)]
    shl     esi, 10
    add     source, [local(large)]
    add     source, large.finished + (column << 26)
    mov     [local(sources) + POINTER * column], source
    %if POINTER == 8
        %assign %%at 0
        %rep 1024 / 64
            prefetcht0 [source + %%at]
            %assign %%at %%at + 64
        %endrep
    %endif
%endmacro

%macro COPY_COLUMN 0
    mov     source, [local(sources) + POINTER * column]
    mov     destination, [local(schedule)]
    add     destination, table_offset(column)
    mov     ecx, 256
    %if TABLE_STRIDE == 4
        rep movsd
    %else
%%entries:
        PAIR    {mov eax, [source]},            {mov ebx, [source + 4]}
        PAIR    {mov [destination], eax},       {mov [destination + TABLE_STRIDE], ebx}
        PAIR    {add source, 8},                {add destination, 2 * TABLE_STRIDE}
        PAIR    {sub ecx, 2},                   {jnz %%entries}
    %endif
%endmacro

; Copies %3 words from the frame's %2 to the schedule's %1.
%macro KEEP_IN_SCHEDULE 3
    mov     destination, [local(schedule)]
    %assign %%at 0
    %rep %3
        mov     eax, [local(%2) + %%at]
        mov     [destination + %1 + %%at], eax
        %assign %%at %%at + 4
    %endrep
%endmacro

%macro SCALAR_EXPAND 2                  ; the name, the keying option
FUNCTION %1, CLASSIC_CALLEE_SAVED
    LOCALS  setup_size
    mov     whole(eax), arg1
    mov     whole(ebx), arg4
    mov     [local(schedule)], whole(eax)
    mov     [local(large)], whole(ebx)
    mov     whole(ecx), arg3
    mov     whole(esi), arg2
    LOAD_ADDRESS tables, moray_twofish_fixed
    call    expand_subkeys
    %if %2 == FULL
        mov     source, [local(large)]
        test    source, source
        jz      .compute
        cmp     dword [source + large.kind], TABLES_256_MIB
        jne     .compute
        cmp     dword [local(key_layers)], 2
        jne     .compute
        EACH_COLUMN FIND_FINISHED
        EACH_COLUMN COPY_COLUMN
        jmp     .done
.compute:
        FILL_TABLES 0, 1
    %elif %2 == PARTIAL
        FILL_TABLES 0, 0
    %elif %2 == MINIMAL
        FILL_TABLES 1, 0
        KEEP_IN_SCHEDULE twofish_bytes.sbox_key, sbox_key, 4
    %else
        KEEP_IN_SCHEDULE twofish_zero.sbox_key, sbox_key, 4 * 4
        KEEP_IN_SCHEDULE twofish_zero.layers, key_layers, 1
    %endif
    ZERO_SECRETS
END_FUNCTION
%endmacro

%endif
