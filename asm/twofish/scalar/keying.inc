; The steps of a scalar round that depend on the keying option.
;
; The options trade the time of key set-up against that of a round. A byte goes down its column of
; h, which twofish/fixed.inc describes, and each option has done less of that in advance:
;
;   compiled    as full, with the subkeys in the code
;   full        all of it: one look-up gives the byte's share of g
;   partial     all but the last q and MDS
;   minimal     all but those and layer 0
;   zero        none
;
; Leaks: table addresses depend on key and data, and show in the cache.
;
; Needs:   schedule, and below full keying fixed_tables: both are addresses. PENTIUM is optional.
; Defines: keying and its values, layers, layers_to_descend, PENTIUM, table, sbox, sbox_key,
;          DESCEND, LAND, SUBKEY, WHITEN_WORDS
;
; Hooks:
;   ENDS_WITH_SUBKEY offset     for compiled keying only: notes that the last four bytes of the
;                               instruction before are the subkey at that offset of the schedule

%ifndef TWOFISH_SCALAR_KEYING_INC
%define TWOFISH_SCALAR_KEYING_INC

%include "include/registers.inc"
%include "twofish/fixed.inc"
%include "twofish/schedules.inc"

; Values of `keying`, which tells the macros what they are being assembled for.
%assign COMPILED    0
%assign FULL        1
%assign PARTIAL     2
%assign MINIMAL     3
%assign ZERO        4
%assign keying      FULL
%assign layers      0                   ; for zero keying, the words in S

; 1 in the files that are ordered for the Pentium's two pipes.
%ifndef PENTIUM
    %define PENTIUM 0
%endif

%define table(column, index) [schedule + table_offset(column) + TABLE_STRIDE * whole(index)]

%define sbox(column) schedule + twofish_bytes.sboxes + 256 * ((column) % 4)

; How much of a column the key's tables leave to a round, and the key bytes of that part. With zero
; keying it is all of the `layers`.
%define layers_to_descend (keying == ZERO ? layers : keying == MINIMAL)
%define sbox_key(column, layer) \
    [schedule + (keying == ZERO ? twofish_zero.sbox_key : twofish_bytes.sbox_key) + \
     16 * (layer) + 4 * ((column) % 4)]

; Takes the bytes in registers %2... down the columns from %1 on, as far as the last q. They go in
; step, which beats taking each down its whole column in turn.
%macro DESCEND 2-5
    %assign %%first %1
    %assign %%indices %0 - 1
    %assign %%layer layers_to_descend + (keying == PARTIAL || keying == MINIMAL)
    %rep %%layer
        %assign %%layer %%layer - 1
        %assign %%column %%first
        %rep %%indices
            %rotate 1
            %if %%layer == layers_to_descend
                movzx   %1, byte [sbox(%%column) + whole(%1)]
            %else
                movzx   %1, byte [fixed_tables + q_offset(%%column, %%layer) + whole(%1)]
                xor     %1, sbox_key(%%column, %%layer)
            %endif
            %assign %%column %%column + 1
        %endrep
        %rotate 1
    %endrep
%endmacro

; Applies instruction %1 to register %2 and what index %4, which has descended column %3, adds to g.
%macro LAND 4
    %if keying <= FULL
        %1      %2, table(%3, %4)
    %else
        %1      %2, [fixed_tables + mds_offset(%3) + 4 * whole(%4)]
    %endif
%endmacro

; Applies instruction %1 to register %2 and the subkey at offset %3 of the schedule.
%macro SUBKEY 3
    %if keying == COMPILED
        %1      %2, strict dword 0
        ENDS_WITH_SUBKEY %3
    %else
        %1      %2, [schedule + %3]
    %endif
%endmacro

%macro WHITEN_WORDS 5                         ; the first subkey's offset, four words
    SUBKEY  xor, %2, %1
    SUBKEY  xor, %3, %1 + 4
    SUBKEY  xor, %4, %1 + 8
    SUBKEY  xor, %5, %1 + 12
%endmacro

%endif
