; A Twofish round for the Pentium's two pipes. Each PAIR is a clock, or two where both halves read
; memory and compute. Compiled keying takes 16 clocks, full 18 and partial 22, with no slot empty.
; Each layer that a round has to descend adds 12.
;
; A byte becomes an index by a move into the low byte of a register whose other bytes stay put. That
; register cannot be in an address in the next clock, so some other work always comes between.
;
; edi takes g of the early word and esi g of the late one. t0 and t1 are their names in the papers.

%define early_byte(index)   [state(fresh + early) + (index)]
%define late_byte(index)    [state(fresh + late) + (index)]

%macro NAME_REGISTERS 0
    %if keying <= FULL
        NAME_WORDS  edx, ecx, eax, ebx
    %else
        NAME_WORDS  eax, ebx, ecx, edx
    %endif
    %if direction == ENCRYPTING
        %define t0 esi
        %define t1 edi
    %else
        %define t0 edi
        %define t1 esi
    %endif
%endmacro

; Full keying ------------------------------------------------------------------------------------
; The early word arrives in edx, and the late one in ecx without its rotation. eax and ebx are the
; indices. Paired look-ups are in an odd and an even table, so in different banks.

; Applies instruction %1 to register %2 and entry %4 of table %3. Compiled code holds the address.
%macro READ 4
    %if keying == COMPILED
        %1      %2, [dword TABLE_STRIDE * %4]
        ENDS_WITH_ADDRESS table_offset(%3)
    %else
        LAND    %1, %2, %3, %4
    %endif
%endmacro

%macro ROTATE_LATE_WORD 0
    %if done > 0
        ror     ecx, 1
    %else
        nop                             ; keeps the pairs in step
    %endif
%endmacro

%macro READ_BYTES_0_AND_1 0
    PAIR    {mov al, dl},                           {mov bl, dh}
    PAIR    {ROTATE_LATE_WORD},                     {mov early_byte(0), edx}
    PAIR    {READ mov, edi, early, eax},            {READ mov, edx, early + 1, ebx}
    PAIR    {mov al, cl},                           {mov bl, ch}
    PAIR    {mov late_byte(0), ecx},                {xor edi, edx}
    PAIR    {READ mov, esi, late, eax},             {READ mov, ecx, late + 1, ebx}
    PAIR    {mov al, early_byte(2)},                {mov bl, late_byte(2)}
%endmacro

%macro FULL_ROUND 0
    READ_BYTES_0_AND_1
    PAIR    {xor esi, ecx},                         {mov edx, [state(stale + early)]}
    PAIR    {READ xor, edi, early + 2, eax},        {READ xor, esi, late + 2, ebx}
    PAIR    {mov al, early_byte(3)},                {mov bl, late_byte(3)}
    PAIR    {rol edx, 1},                           {mov ecx, [schedule + subkey(1)]}
    PAIR    {READ xor, edi, early + 3, eax},        {READ xor, esi, late + 3, ebx}
    PAIR    {add t0, t1},                           {add t1, ecx}
    PAIR    {add t1, t0},                           {mov ecx, [schedule + subkey(0)]}
    PAIR    {add t0, ecx},                          {mov ecx, [state(stale + late)]}
    PAIR    {xor edx, edi},                         {xor ecx, esi}
%endmacro

; Register %1 takes the word of F that goes into the word at place %2 of the half.
%macro COMPILED_F 2
    lea     %1, [dword t0 + (1 + %2) * t1]
    ENDS_WITH_SUBKEY subkey(%2)
%endmacro

; With no schedule to point to, ebp is free to hold a word while two lea's do all the adding.
%macro COMPILED_ROUND 0
    READ_BYTES_0_AND_1
    PAIR    {xor esi, ecx},                         {mov ebp, [state(stale + early)]}
    PAIR    {READ mov, ecx, early + 2, eax},        {READ mov, edx, late + 2, ebx}
    PAIR    {mov al, early_byte(3)},                {mov bl, late_byte(3)}
    PAIR    {xor edi, ecx},                         {xor esi, edx}
    PAIR    {READ xor, edi, early + 3, eax},        {READ xor, esi, late + 3, ebx}
    PAIR    {rol ebp, 1},                           {mov ecx, [state(stale + late)]}
    PAIR    {COMPILED_F edx, early},                {COMPILED_F esi, late}
    PAIR    {xor edx, ebp},                         {xor ecx, esi}
%endmacro

; Partial, minimal and zero keying ---------------------------------------------------------------
; These also read the fixed tables, and no register is left to point there. So ecx and edx keep a
; quarter of that address above their low bytes, and the tables have a word for each entry. eax and
; ebx index the key's own tables. A round starts with byte 0 of each word in them, and the words in
; the frame.

%define q(column, layer, lane)  [fixed.q_by_words + which_q(column, layer) + 4 * lane]
%define mds(column, lane)       [mds_offset(column) + 4 * lane]

; Takes byte %1 of each word from al and bl, down its column as far as the last q, into cl and dl.
%macro DESCEND_PAIR 1
    %if keying == ZERO
        PAIR {mov cl, al},                          {mov dl, bl}
    %else
        PAIR {mov cl, [sbox(early + %1) + eax]},    {mov dl, [sbox(late + %1) + ebx]}
    %endif
    %assign %%layer layers_to_descend
    %rep layers_to_descend
        %assign %%layer %%layer - 1
        PAIR {mov al, sbox_key(early + %1, %%layer)}, {mov bl, sbox_key(late + %1, %%layer)}
        PAIR {mov cl, q(early + %1, %%layer, ecx)}, {mov dl, q(late + %1, %%layer, edx)}
        PAIR {xor cl, al},                          {xor dl, bl}
    %endrep
%endmacro

%macro SMALL_ROUND 0
    %if keying == PARTIAL
        ; Bytes 0 and 1 overlap, so that neither waits.
        PAIR {mov cl, [sbox(early) + eax]},         {mov al, early_byte(1)}
        PAIR {mov dl, [sbox(late) + ebx]},          {mov bl, late_byte(1)}
        PAIR {mov edi, mds(early, ecx)},            {mov cl, [sbox(early + 1) + eax]}
        PAIR {mov esi, mds(late, edx)},             {mov dl, [sbox(late + 1) + ebx]}
    %else
        DESCEND_PAIR 0
        PAIR {mov al, early_byte(1)},               {mov bl, late_byte(1)}
        PAIR {mov edi, mds(early, ecx)},            {mov esi, mds(late, edx)}
        DESCEND_PAIR 1
    %endif
    PAIR    {mov al, early_byte(2)},                {mov bl, late_byte(2)}
    PAIR    {xor edi, mds(early + 1, ecx)},         {xor esi, mds(late + 1, edx)}
    DESCEND_PAIR 2
    PAIR    {mov al, early_byte(3)},                {mov bl, late_byte(3)}
    PAIR    {xor edi, mds(early + 2, ecx)},         {xor esi, mds(late + 2, edx)}
    DESCEND_PAIR 3
    %if looped
        PAIR {mov eax, [state(stale + early)]},     {mov ebx, [local(subkeys)]}
        PAIR {xor edi, mds(early + 3, ecx)},        {xor esi, mds(late + 3, edx)}
        add  t0, t1
        PAIR {rol eax, 1},                          {add t1, t0}
        PAIR {add t0, [schedule_at(ebx) + subkey(0)]}, {add t1, [schedule_at(ebx) + subkey(1)]}
    %else
        PAIR {mov eax, [state(stale + early)]},     {mov ebx, [schedule + subkey(1)]}
        PAIR {xor edi, mds(early + 3, ecx)},        {xor esi, mds(late + 3, edx)}
        PAIR {add t0, t1},                          {add t1, ebx}
        PAIR {add t1, t0},                          {mov ebx, [schedule + subkey(0)]}
        PAIR {rol eax, 1},                          {add t0, ebx}
    %endif
    PAIR    {xor eax, edi},                         {mov ebx, [state(stale + late)]}
    PAIR    {xor ebx, esi},                         {mov [state(stale + early)], eax}
    %if done < TWOFISH_ROUNDS - 1
        PAIR {ror ebx, 1},                          {and eax, 0xff}
        PAIR {mov [state(stale + late)], ebx},      {and ebx, 0xff}
    %endif
%endmacro

; What twofish.inc calls -------------------------------------------------------------------------

%macro START_ROUNDS 0
    %if keying <= FULL
        PAIR {xor eax, eax},                        {xor ebx, ebx}
    %else
        PAIR {mov [state(early)], eax},             {and eax, 0xff}
        PAIR {mov [state(late)], ebx},              {and ebx, 0xff}
        mov  ecx, [local(fixed)]
        mov  edx, ecx
    %endif
%endmacro

%macro ROUND 0
    %if keying == COMPILED
        COMPILED_ROUND
    %elif keying == FULL
        FULL_ROUND
    %else
        SMALL_ROUND
    %endif
%endmacro

%macro FINISH_ROUNDS 0
    %if looped
        PAIR {mov a, [state(0)]},                   {mov b, [state(1)]}
    %else
        ror     late_word, 1
    %endif
%endmacro
