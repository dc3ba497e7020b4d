; The one copy of Twofish's fixed tables that the NASM kernels share.

%define DEFINING_FIXED_TABLES
%include "include/abi.inc"
%include "twofish/fixed.inc"

CONSTANTS twofish_fixed, 1024
SHARED_DATA moray_twofish_fixed, fixed_size
istruc fixed
%include "gen/twofish_tables.inc"
iend
