; Twofish's five keying options for the Pentium Pro, and for the later CPUs that also run out of
; order, one block at a time. This file has the rounds, and twofish/scalar/blocks_32.inc the loop
; around them.
;
; movzx makes the indices, as writing a low byte would stall the read of the whole register. They
; come from registers, as reading part of a word that was just stored would stall too. The order
; keeps the three decoders fed: only the first of them takes an instruction that both loads and
; computes, and they see 16 bytes at a time. Compiled keying takes 14 clocks, and full 15 or 16.
;
; The early word arrives in edx and the late one in ecx.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%assign PENTIUM 0

%include "include/abi.inc"
%include "twofish/direction.inc"
%include "twofish/scalar/blocks_32.inc"
%include "twofish/scalar/compile.inc"
%include "twofish/scalar/entry_points.inc"
%include "twofish/scalar/keying.inc"
%include "twofish/schedules.inc"

%define fixed_tables    edi             ; below full keying
%define upper_tables    edi             ; otherwise: tables 2 and 3, for a one-byte displacement

%macro NAME_ROUND_REGISTERS 0
    NAME_BLOCK edx, ecx, eax, ebx
%endmacro

; As LAND. One pointer to all four tables would need longer instructions, which starve the decoders.
%macro READ 4
    %if keying <= FULL && (%3) & 2
        %1      %2, [upper_tables + table_offset(%3) - table_offset(2) + TABLE_STRIDE * %4]
    %else
        LAND    %1, %2, %3, %4
    %endif
%endmacro

; Each word of F has g of word 0 once, and g of word 1 once more than its own place in the half.
%define early_times(place)  (1 + early * (place))
%define late_times(place)   (1 + late * (place))

; eax takes g of the early word, and ebx g of the late one.
%macro PPRO_COMPILED_ROUND 0
    movzx   ebx, dl
    movzx   eax, dh
    mov     [state(fresh + early)], edx
    READ    mov, eax, early + 1, eax
    shr     edx, 16
    READ    xor, eax, early, ebx
    movzx   ebx, dl
    movzx   edx, dh
    READ    mov, edx, early + 3, edx
    xor     eax, edx
    mov     edx, [state(stale + early)]
    mov     [state(fresh + late)], ecx
    READ    xor, eax, early + 2, ebx

    movzx   ebx, cl
    movzx   esi, ch
    READ    mov, ebx, late, ebx
    READ    xor, ebx, late + 1, esi
    shr     ecx, 16
    movzx   esi, cl
    READ    xor, ebx, late + 2, esi
    shr     ecx, 8
    READ    xor, ebx, late + 3, ecx

    lea     esi, [dword early_times(early) * eax + late_times(early) * ebx]
    ENDS_WITH_SUBKEY subkey(early)
    lea     ecx, [dword early_times(late) * eax + late_times(late) * ebx]
    ENDS_WITH_SUBKEY subkey(late)
    xor     ecx, [state(stale + late)]
    rol     edx, 1
    ror     ecx, 1
    xor     edx, esi
%endmacro

; ebx takes g of the early word, and then both subkeys while it waits for the late word's in eax.
%macro PPRO_ROUND 0
    movzx   ebx, dh
    movzx   eax, dl
    mov     [state(fresh + late)], ecx
    DESCEND early, eax, ebx
    READ    mov, ebx, early + 1, ebx
    mov     [state(fresh + early)], edx
    shr     edx, 16
    movzx   esi, dl
    READ    xor, ebx, early, eax
    shr     edx, 8
    movzx   eax, ch
    DESCEND early + 2, esi, edx
    READ    mov, esi, early + 2, esi
    READ    xor, esi, early + 3, edx
    movzx   edx, cl
    xor     ebx, esi

    DESCEND late, edx, eax
    READ    mov, eax, late + 1, eax
    %if !looped
        mov esi, [schedule + subkey(early)]
    %endif
    READ    xor, eax, late, edx
    shr     ecx, 16
    movzx   edx, ch
    movzx   ecx, cl
    DESCEND late + 2, ecx, edx
    READ    mov, ecx, late + 2, ecx
    xor     eax, ecx
    READ    xor, eax, late + 3, edx

    %if looped
        mov     ecx, [local(subkeys)]
        %define %%subkeys schedule_at(ecx)
        mov     esi, [%%subkeys + subkey(early)]
    %else
        %define %%subkeys schedule
    %endif
    mov     edx, [state(stale + early)]
    %if direction == ENCRYPTING
        lea     esi, [esi + early_times(early) * ebx]
    %else
        add     esi, ebx
    %endif
    add     ebx, [%%subkeys + subkey(late)]
    add     esi, eax
    lea     ecx, [ebx + late_times(late) * eax]
    xor     ecx, [state(stale + late)]
    rol     edx, 1
    ror     ecx, 1
    xor     edx, esi
%endmacro

; The hooks of twofish/scalar/blocks_32.inc --------------------------------------------------------

%macro BEFORE_ROUNDS 0
    %if keying <= FULL
        lea     upper_tables, [schedule + table_offset(2)]
    %else
        mov     fixed_tables, [local(fixed)]
    %endif
%endmacro

%macro ROUND_32 0
    %if keying == COMPILED
        PPRO_COMPILED_ROUND
    %else
        PPRO_ROUND
    %endif
%endmacro

%macro AFTER_ROUNDS 0
%endmacro

; Entry points -------------------------------------------------------------------------------------

ADDRESS_HELPER eax

; void name(const void *schedule, uint8_t *output, const uint8_t *input, size_t blocks)
; `blocks` is positive. CBC also takes uint8_t iv[16], and leaves the last ciphertext block there.
KEYED_ECB         moray_twofish_ppro_full_encrypt,         FULL, ENCRYPTING
KEYED_ECB         moray_twofish_ppro_full_decrypt,         FULL, DECRYPTING
KEYED_CBC_ENCRYPT moray_twofish_ppro_full_cbc_encrypt,     FULL

KEYED_ECB         moray_twofish_ppro_partial_encrypt,      PARTIAL, ENCRYPTING
KEYED_ECB         moray_twofish_ppro_partial_decrypt,      PARTIAL, DECRYPTING
KEYED_CBC_ENCRYPT moray_twofish_ppro_partial_cbc_encrypt,  PARTIAL

KEYED_ECB         moray_twofish_ppro_minimal_encrypt,      MINIMAL, ENCRYPTING
KEYED_ECB         moray_twofish_ppro_minimal_decrypt,      MINIMAL, DECRYPTING
KEYED_CBC_ENCRYPT moray_twofish_ppro_minimal_cbc_encrypt,  MINIMAL

KEYED_ECB         moray_twofish_ppro_zero_encrypt,         ZERO, ENCRYPTING
KEYED_ECB         moray_twofish_ppro_zero_decrypt,         ZERO, DECRYPTING
KEYED_CBC_ENCRYPT moray_twofish_ppro_zero_cbc_encrypt,     ZERO

KEYED_ECB         moray_twofish_ppro_compiled_encrypt,     COMPILED, ENCRYPTING
KEYED_ECB         moray_twofish_ppro_compiled_decrypt,     COMPILED, DECRYPTING
KEYED_CBC_ENCRYPT moray_twofish_ppro_compiled_cbc_encrypt, COMPILED

; void name(struct twofish_compiled *, void *code)
COMPILE_FUNCTION moray_twofish_ppro_compile
