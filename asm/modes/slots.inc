; The struct moray_slot of c_glue/modes/slots.h: one message among many that run side by side.
;
; Needs:   nothing
; Defines: slot

%ifndef MODES_SLOTS_INC
%define MODES_SLOTS_INC

%include "include/abi.inc"

struc slot
    .input:     resb POINTER
    .output:    resb POINTER
endstruc

%endif
