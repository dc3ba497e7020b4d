; ECB, as a mode of modes/wide.inc.
;
; Needs:   VECTOR; the registers of modes/wide.inc
; Defines: the mode ECB

%ifndef MODES_ECB_INC
%define MODES_ECB_INC

%include "modes/ragged.inc"

%assign ECB_FRAME   0
%assign ECB_RAGGED  1
%define ECB_BEGIN_BATCH
%define ECB_DELIVER MODE_STORE

%macro ECB_FETCH 2
    MODE_LOAD   %1, %2, input + %2
%endmacro

%endif
