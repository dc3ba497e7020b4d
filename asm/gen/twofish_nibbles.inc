; Written by tools/gen_tables.py. Do not edit.

v_of_low:
    EACH_LANE db 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15
v_of_high:
    EACH_LANE db 0, 9, 2, 11, 4, 13, 6, 15, 8, 1, 10, 3, 12, 5, 14, 7
q0_s_of_u:
    EACH_LANE db 8, 1, 7, 13, 6, 15, 3, 2, 0, 11, 5, 9, 14, 12, 10, 4
q0_s_of_v:
    EACH_LANE db 14, 12, 11, 8, 1, 2, 3, 5, 15, 4, 10, 6, 7, 0, 9, 13
q0_t_of_u:
    EACH_LANE db 8, 9, 15, 5, 6, 7, 11, 2, 0, 3, 13, 1, 14, 12, 10, 4
q0_t_of_v:
    EACH_LANE db 7, 6, 13, 4, 8, 1, 9, 10, 15, 2, 5, 3, 11, 0, 12, 14
q0_mixed_of_s:
    EACH_LANE db 219, 90, 165, 126, 54, 237, 201, 0, 108, 72, 255, 147, 18, 36, 183, 129
q0_times_01_of_s:
    EACH_LANE db 11, 10, 5, 14, 6, 13, 9, 0, 12, 8, 15, 3, 2, 4, 7, 1
q0_times_5b_of_s:
    EACH_LANE db 231, 188, 94, 185, 179, 84, 81, 0, 15, 10, 226, 237, 182, 5, 232, 91
q0_times_ef_of_s:
    EACH_LANE db 86, 185, 232, 190, 176, 230, 225, 0, 9, 14, 81, 88, 183, 7, 95, 239
q0_mixed_of_t:
    EACH_LANE db 93, 247, 127, 68, 145, 34, 102, 238, 25, 59, 179, 0, 136, 213, 204, 170
q0_times_01_of_t:
    EACH_LANE db 208, 112, 240, 64, 16, 32, 96, 224, 144, 176, 48, 0, 128, 80, 192, 160
q0_times_5b_of_t:
    EACH_LANE db 228, 108, 204, 80, 20, 40, 120, 216, 180, 156, 60, 0, 160, 68, 240, 136
q0_times_ef_of_t:
    EACH_LANE db 140, 84, 180, 112, 28, 56, 72, 168, 252, 196, 36, 0, 224, 108, 144, 216
q1_s_of_u:
    EACH_LANE db 2, 8, 11, 13, 15, 7, 6, 14, 3, 1, 9, 4, 0, 10, 12, 5
q1_s_of_v:
    EACH_LANE db 1, 14, 2, 11, 4, 12, 3, 7, 6, 13, 10, 5, 15, 9, 0, 8
q1_t_of_u:
    EACH_LANE db 2, 8, 3, 5, 7, 15, 6, 14, 11, 9, 1, 4, 0, 10, 12, 13
q1_t_of_v:
    EACH_LANE db 8, 7, 1, 13, 2, 6, 9, 11, 3, 14, 5, 10, 15, 12, 0, 4
q1_mixed_of_s:
    EACH_LANE db 36, 108, 183, 165, 129, 54, 201, 90, 0, 126, 237, 72, 18, 219, 147, 255
q1_times_01_of_s:
    EACH_LANE db 4, 12, 7, 5, 1, 6, 9, 10, 0, 14, 13, 8, 2, 11, 3, 15
q1_times_5b_of_s:
    EACH_LANE db 5, 15, 232, 94, 91, 179, 81, 188, 0, 185, 84, 10, 182, 231, 237, 226
q1_times_ef_of_s:
    EACH_LANE db 7, 9, 95, 232, 239, 176, 225, 185, 0, 190, 230, 14, 183, 86, 88, 81
q1_mixed_of_t:
    EACH_LANE db 59, 25, 213, 145, 204, 179, 93, 238, 102, 68, 247, 127, 34, 0, 136, 170
q1_times_01_of_t:
    EACH_LANE db 176, 144, 80, 16, 192, 48, 208, 224, 96, 64, 112, 240, 32, 0, 128, 160
q1_times_5b_of_t:
    EACH_LANE db 156, 180, 68, 20, 240, 60, 228, 216, 120, 80, 108, 204, 40, 0, 160, 136
q1_times_ef_of_t:
    EACH_LANE db 196, 252, 108, 28, 144, 36, 140, 168, 72, 112, 84, 180, 56, 0, 224, 216

; RS times each bit of a key's even word, beside the same for its odd word.
%macro RS_BY_BIT 0
    dd 0xa402a401, 0x58471e5a, 0x05040502, 0xb08e3cb4
    dd 0x0a080a04, 0x2d517825, 0x14101408, 0x5aa2f04a
    dd 0x28202810, 0xb409ad94, 0x50405020, 0x25121765
    dd 0xa080a040, 0x4a242eca, 0x0d4d0d80, 0x94485cd9
    dd 0x55a156a4, 0xdbaec658, 0xaa0fac05, 0xfb11c1b0
    dd 0x191e150a, 0xbb22cf2d, 0x323c2a14, 0x3b44d35a
    dd 0x64785428, 0x7688ebb4, 0xc8f0a850, 0xec5d9b25
    dd 0xddad1da0, 0x95ba7b4a, 0xf7173a0d, 0x6739f694
    dd 0x87fc8255, 0x9e3d68db, 0x43b549aa, 0x717ad0fb
    dd 0x86279219, 0xe2f4edbb, 0x414e6932, 0x89a5973b
    dd 0x829cd264, 0x5f076376, 0x4975e9c8, 0xbe0ec6ec
    dd 0x92ea9fdd, 0x311cc195, 0x699973f7, 0x6238cf67
    dd 0x5ac1f387, 0x0319e59e, 0xb4cfab43, 0x06328771
    dd 0x25d31b86, 0x0c6443e2, 0x4aeb3641, 0x18c88689
    dd 0x949b6c82, 0x30dd415f, 0x657bd849, 0x60f782be
    dd 0xcaf6fd92, 0xc0a34931, 0xd9a1b769, 0xcd0b9262
%endmacro
