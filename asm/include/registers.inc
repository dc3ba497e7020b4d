; Other views of a 32-bit register: its two low bytes, and the whole of it for use in an address.
;
; Needs:   nothing
; Defines: byte0, byte1, whole

%ifndef INCLUDE_REGISTERS_INC
%define INCLUDE_REGISTERS_INC

%include "include/abi.inc"

%define byte0(register)  BYTE0_ %+ register
%define byte1(register)  BYTE1_ %+ register
%define whole(register)  WHOLE_ %+ register

%macro NAME_VIEWS 2-4                   ; its 32-bit and 64-bit names, then its bytes
    %if POINTER == 8
        %define WHOLE_%1 %2
    %else
        %define WHOLE_%1 %1
    %endif
    %if %0 == 4
        %define BYTE0_%1 %3
        %define BYTE1_%1 %4
    %endif
%endmacro

NAME_VIEWS eax, rax, al, ah
NAME_VIEWS ebx, rbx, bl, bh
NAME_VIEWS ecx, rcx, cl, ch
NAME_VIEWS edx, rdx, dl, dh
NAME_VIEWS esi, rsi
NAME_VIEWS edi, rdi
NAME_VIEWS ebp, rbp
NAME_VIEWS r8d, r8
NAME_VIEWS r10d, r10

%endif
