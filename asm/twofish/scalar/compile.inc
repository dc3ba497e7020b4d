; Compiled keying: a private copy of the block loops, with the subkeys as immediates.
;
; The loops are assembled as usual, but into a template that is only data, with a zero wherever a
; subkey belongs and a list of those places. The entry points stay in the library, and call the
; copy. It has no unwind data. Windows needs none, as the copy leaves the stack pointer alone, but
; elsewhere a debugger or profiler that stops there may lose the stack.
;
; Needs:   schedule
; Defines: ENDS_WITH_SUBKEY, ENDS_WITH_ADDRESS, MAYBE_COMPILED, COMPILE_FUNCTION

%ifndef TWOFISH_SCALAR_COMPILE_INC
%define TWOFISH_SCALAR_COMPILE_INC

%include "include/abi.inc"
%include "include/registers.inc"
%include "twofish/scalar/keying.inc"
%include "twofish/schedules.inc"

%assign CODE_SIZE 8192                  ; MORAY_CODE_SIZE

CONSTANTS twofish_template, 32
template:

; The lists. An entry's low half is an offset in the template, and its high half one in the
; schedule. Each list grows at its front, so the 0 closes it.
%define subkey_places   0
%define address_places  0

%macro NOTE_PLACE 2                     ; the list, the offset in the schedule
%%end:
    %assign %%offset %2
    %xdefine %{1}_places (%%end - 4 - template) + (%%offset << 16), %{1}_places
%endmacro

%macro ENDS_WITH_SUBKEY 1
    NOTE_PLACE subkey, %1
%endmacro

; The last four bytes of the instruction before are the address of offset %1 of the schedule.
%macro ENDS_WITH_ADDRESS 1
    NOTE_PLACE address, %1
%endmacro

%assign loops 0                         ; in the template so far

; Assembles the macro %1 here or, for compiled keying, in the template, with a call to its copy.
%macro MAYBE_COMPILED 1
    %if keying == COMPILED
        call    [schedule + twofish_compiled.loops + POINTER * loops]
        CONSTANTS twofish_template, 32
        align   16, int3
%%start:
        %xdefine loop_start_%[loops] %%start - template
        %assign loops loops + 1
        LANDING_PAD
        %assign stack_depth stack_depth + POINTER
        %1
        %assign stack_depth stack_depth - POINTER
        ret
        section .text
    %else
        %1
    %endif
%endmacro

; Goes down the list at `place`, and stores what instruction %1 makes of each place in the schedule.
%macro FILL_PLACES 1
    mov     ecx, [place]
%%next:
    mov     eax, ecx
    add     place, 4
    shr     eax, 16
    mov     edi, ecx
    and     edi, 0xffff
    mov     ecx, [place]
    %1      eax, [schedule + whole(eax)]
    test    ecx, ecx
    mov     [code + whole(edi)], eax
    jnz     %%next
%endmacro

; Closes the template, so it comes after every use of MAYBE_COMPILED. It defines
;
;   void %1(struct twofish_compiled *, void *code)
;
; which writes at most CODE_SIZE bytes of code for the fully keyed schedule, and points that at it.
%macro COMPILE_FUNCTION 1
    CONSTANTS twofish_template, 32
    align   4, int3
    TEMPLATE_SIZE equ $ - template
    times -(TEMPLATE_SIZE > CODE_SIZE) db 0 ; an error if it does not fit
    dd      subkey_places, address_places

    %define schedule    whole(ebx)
    %define code        whole(edx)
    %define place       whole(esi)
    ADDRESS_HELPER place
FUNCTION %1, CLASSIC_CALLEE_SAVED
    mov     schedule, arg1
    mov     code, arg2
    mov     [schedule + twofish_compiled.code], code
    mov     [schedule + twofish_compiled.owner], schedule
    %rep loops
        %assign loops loops - 1
        lea whole(eax), [code + loop_start_%[loops]]
        mov [schedule + twofish_compiled.loops + POINTER * loops], whole(eax)
    %endrep
    LOAD_ADDRESS place, template
    mov     whole(edi), code
    mov     ecx, TEMPLATE_SIZE / 4
    rep movsd                           ; which leaves `place` at the lists

    FILL_PLACES mov
    %if PENTIUM
        add         place, 4
        FILL_PLACES lea
    %endif
END_FUNCTION
%endmacro

%endif
