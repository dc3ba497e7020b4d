; The cores that modes/wide.inc wants, from the rounds of sliced/rounds.inc.
;
; Needs:   VECTOR, BATCH; PREPARE_MODES before the first core
; Defines: SLICED_CORE, PUT_GROUP, GET_GROUP, COPY_SUBKEYS

%ifndef TWOFISH_SLICED_CORES_INC
%define TWOFISH_SLICED_CORES_INC

%include "include/abi.inc"
%include "include/vector.inc"
%include "modes/wide.inc"
%include "twofish/schedules.inc"
%include "twofish/sliced/rounds.inc"
%include "twofish/sliced/sets.inc"

%define spare   mode0
%define spares  spare, mode1, mode2, mode3

%macro PUT_VECTOR 2
    vmovdqa     [frame + %2], %1
%endmacro

%macro GET_VECTOR 2
    vmovdqa     %1, [frame + %2]
%endmacro

%macro PUT_GROUP 1
    %if !IN_REGISTERS
        EACH_VECTOR PUT_VECTOR, %1
    %endif
%endmacro

%macro GET_GROUP 1
    %if !IN_REGISTERS
        EACH_VECTOR GET_VECTOR, %1
    %endif
%endmacro

%macro SLICED_CORE 2                    ; the name, the direction
    %assign direction %2
SUBROUTINE %1
    %assign %%quad 0
    %rep QUADS
        %assign %%registers %%quad * IN_REGISTERS
        GET_GROUP   %%quad
        ENTER_QUAD  %%quad, quad%[%%registers]
        %assign %%quad %%quad + 1
    %endrep
    LOAD_SBOXES
    SLICED_ROUNDS
    %assign %%quad 0
    %rep QUADS
        %assign %%registers %%quad * IN_REGISTERS
        LEAVE_QUAD  %%quad, quad%[%%registers]
        PUT_GROUP   %%quad
        %assign %%quad %%quad + 1
    %endrep
END_SUBROUTINE
%endmacro

; Starts deriving their schedule at %1 from full keying's at %2, and leaves %2 at the tables.
%macro COPY_SUBKEYS 2
    %assign %%at 0
    %rep twofish.tables / 32
        vmovups ymm0, [%2 + %%at]
        vmovups [%1 + twofish_sboxes.subkeys + %%at], ymm0
        %assign %%at %%at + 32
    %endrep
    add     %2, twofish.tables
%endmacro

%endif
