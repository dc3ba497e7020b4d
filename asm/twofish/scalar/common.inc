; What the scalar Twofish kernels share. The including file defines `schedule`, and for the keying
; options below full, `fixed_tables`.

%include "include/registers.inc"
%include "include/scalar.inc"
%include "twofish/schedules.inc"
%include "twofish/fixed.inc"

; Values of `keying`, which tells the macros what they are being assembled for.
%assign COMPILED    0
%assign FULL        1
%assign PARTIAL     2
%assign MINIMAL     3
%assign ZERO        4
%assign keying      FULL
%assign layers      0                   ; for zero keying, the words in S

%ifndef PENTIUM
    %define PENTIUM 0
%endif

%define table(column, lane) [schedule + table_offset(column) + TABLE_STRIDE * whole(lane)]

%define round_subkey(round, which) twofish.round_subkeys + 8 * (round) + 4 * (which)

%define sbox(column) schedule + twofish_bytes.sboxes + 256 * ((column) % 4)

; How much of a column the key's tables leave to a round, and the key bytes of that part. With zero
; keying it is all of the `layers`.
%define layers_to_descend (keying == ZERO ? layers : keying == MINIMAL)
%define sbox_key(column, layer) \
    [schedule + (keying == ZERO ? twofish_zero.sbox_key : twofish_bytes.sbox_key) + \
     16 * (layer) + 4 * ((column) % 4)]

; Takes the bytes in lanes %2... down the columns from %1 on, in step, as far as the last q.
%macro DESCEND 2-5
    %assign %%first %1
    %assign %%lanes %0 - 1
    %assign %%layer layers_to_descend + (keying == PARTIAL || keying == MINIMAL)
    %rep %%layer
        %assign %%layer %%layer - 1
        %assign %%column %%first
        %rep %%lanes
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

; Applies instruction %1 to register %2 and what lane %4, which has descended column %3, adds to g.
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

%macro WHITEN 5                         ; the first subkey's offset, four words
    SUBKEY  xor, %2, %1
    SUBKEY  xor, %3, %1 + 4
    SUBKEY  xor, %4, %1 + 8
    SUBKEY  xor, %5, %1 + 12
%endmacro

; Values of `direction`, and the whitening that each starts and ends with.
%assign ENCRYPTING 0
%assign DECRYPTING 1
%define whitening(plain) ((plain) ? twofish.input_whitening : twofish.output_whitening)
%define first_whitening whitening(direction == ENCRYPTING)
%define last_whitening  whitening(direction == DECRYPTING)

; The round that follows the first `done`.
%define round_after(done) (direction == ENCRYPTING ? (done) : TWOFISH_ROUNDS - 1 - (done))

; From one pair of rounds' subkeys to the next.
%define TWO_ROUNDS (direction == ENCRYPTING ? 16 : -16)
