; DWARF unwind data for abi.inc. NASM has no CFI directives, so .eh_frame is written as data.
; Each macro describes the state after the instruction before it.

%assign DWARF_rbx 3
%assign DWARF_rbp 6
%assign DWARF_rsp 7
%assign DWARF_r12 12
%assign DWARF_r13 13
%assign DWARF_r14 14
%assign DWARF_r15 15
%assign DWARF_rip 16

%assign CFA_ADVANCE_LOC4        0x04
%assign CFA_DEF_CFA             0x0c
%assign CFA_DEF_CFA_REGISTER    0x0d
%assign CFA_DEF_CFA_OFFSET      0x0e
%assign CFA_OFFSET              0x80
%assign CFA_RESTORE             0xc0

; The entry that all functions share: the state just after a call.
section .eh_frame progbits alloc noexec nowrite align=8
unwind_common:
    dd      .end - $ - 4, 0
    db      1, "zR", 0                  ; version; an address encoding follows
    db      1, 0x78, DWARF_rip          ; code unit 1, stack unit -8, return address
    db      1, 0x1b                     ; addresses are 32-bit and relative
    db      CFA_DEF_CFA, DWARF_rsp, 8
    db      CFA_OFFSET + DWARF_rip, 1
    align   8, db 0
.end:

%macro UNWIND_OPEN 1
    %xdefine %$unwound_to %1
    [section .eh_frame]
    dd      %$entry_end - $ - 4
    dd      $ - unwind_common
    dd      %1 - $
    dd      %1.end - %1
    db      0                           ; no augmentation data
    __?SECT?__
%endmacro

%macro UNWIND_CLOSE 0
    [section .eh_frame]
    times (8 - ($ - $$) % 8) % 8 db 0
%$entry_end:
    __?SECT?__
%endmacro

%macro UNWIND_RULE 1+
%%here:
    [section .eh_frame]
    db      CFA_ADVANCE_LOC4
    dd      %%here - %$unwound_to
    db      %1
    __?SECT?__
    %xdefine %$unwound_to %%here
%endmacro

; The caller's rsp is %1 bytes above the base register. Two bytes of LEB128 reach 16 KiB.
%macro UNWIND_DEPTH 1
    UNWIND_RULE CFA_DEF_CFA_OFFSET, (%1) % 128 + 0x80, (%1) / 128
%endmacro

%macro UNWIND_BASE 1
    UNWIND_RULE CFA_DEF_CFA_REGISTER, DWARF_%1
%endmacro

; Register %1 is kept %2 bytes below the caller's rsp.
%macro UNWIND_SAVED 2
    UNWIND_RULE CFA_OFFSET + DWARF_%1, (%2) / 8
%endmacro

%macro UNWIND_RESTORED 1
    UNWIND_RULE CFA_RESTORE + DWARF_%1
%endmacro
