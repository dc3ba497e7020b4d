; The struct moray_slot of c_glue/modes/slots.h.

struc lane
    .input:     resb POINTER
    .output:    resb POINTER
endstruc
