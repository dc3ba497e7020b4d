; Recovers the byte S-boxes from i386's interleaved tables, for the vector kernel of a default key.
;
; Leaks: nothing. It reads every entry in order.

%include "abi.inc"
%include "twofish_scalar.inc"

%define derived     edx
%define schedule    esi

; %2 is the byte of table %1's entries that MDS multiplies by 01.
%macro COPY_ENTRY 2
    movzx   eax, byte [schedule + table_offset(%1) + TABLE_STRIDE * ecx + %2]
    mov     [derived + twofish_sboxes.sboxes + 256 * %1 + ecx], al
%endmacro

; void moray_twofish_ppro_sboxes(struct twofish_sboxes *, const struct twofish_schedule *)
FUNCTION moray_twofish_ppro_sboxes, esi
    mov     derived, arg1
    mov     schedule, arg2
    mov     ecx, TWOFISH_SUBKEYS - 1
.subkey:
    mov     eax, [schedule + 4 * ecx]
    mov     [derived + twofish_sboxes.subkeys + 4 * ecx], eax
    dec     ecx
    jns     .subkey

    mov     ecx, 255
.entry:
    COPY_ENTRY 0, 0
    COPY_ENTRY 1, 3
    COPY_ENTRY 2, 2
    COPY_ENTRY 3, 1
    dec     ecx
    jns     .entry
END_FUNCTION
