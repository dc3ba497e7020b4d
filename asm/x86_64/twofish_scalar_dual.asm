; Twofish's dual-stream kernel for any x86-64: twofish/scalar/dual.inc with both blocks in
; registers.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%define SAVED           rbx, rbp, r12, r13, r14, r15
%define cbc_schedule    rbx
%define mac_schedule    rbp
%define cbc_words       r8d, r9d, r10d, r11d
%define mac_words       r12d, r13d, r14d, r15d

%include "include/abi.inc"
%include "twofish/scalar/dual.inc"

GENERAL_REGISTERS_ONLY

; void name(const struct twofish_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t iv_and_tag[32], const struct twofish_schedule *mac_schedule)
; CBC over `blocks` blocks, which is positive, and CBC-MAC of the plaintext. It updates IV and tag.
TWO_STREAMS_ENCRYPT moray_twofish_scalar_encrypt_and_mac
TWO_STREAMS_DECRYPT moray_twofish_scalar_decrypt_and_mac
