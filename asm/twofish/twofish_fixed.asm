; The one copy of Twofish's fixed tables that the NASM kernels share.

%define DEFINING_FIXED_TABLES

%include "gen/twofish_tables.inc"
%include "include/abi.inc"
%include "twofish/fixed.inc"

CONSTANTS twofish_fixed, 1024
SHARED_DATA moray_twofish_fixed, fixed_size
istruc fixed
    at fixed.q
        Q_TABLES
    at fixed.rs
        RS_TABLES
    at fixed.last_q_and_mds
        LAST_Q_AND_MDS_TABLES
    %if POINTER == 4
    at fixed.q_by_words
        Q_TABLES_BY_WORDS
    %endif
iend
