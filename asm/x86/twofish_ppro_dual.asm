; Twofish's dual-stream kernel for the Pentium Pro and later CPUs: twofish/scalar/dual.inc with both
; blocks in the frame.
;
; Leaks: table addresses depend on key and data, and show in the cache.

%define SAVED           ebx, ebp, esi, edi
%define cbc_schedule    ebx
%define mac_schedule    ebp
%define in_frame(at)    [at], [at + 4], [at + 8], [at + 12]
%define cbc_words       in_frame(local(words))
%define mac_words       in_frame(local(words) + BLOCK)

%include "include/batch.inc"
%include "twofish/scalar/dual.inc"

; void name(const struct twofish_schedule *, uint8_t *output, const uint8_t *input, size_t blocks,
;           uint8_t iv_and_tag[32], const struct twofish_schedule *mac_schedule)
; CBC over `blocks` blocks, which is positive, and CBC-MAC of the plaintext. It updates IV and tag.
TWO_STREAMS_ENCRYPT moray_twofish_ppro_encrypt_and_mac
TWO_STREAMS_DECRYPT moray_twofish_ppro_decrypt_and_mac
