// In place of the library's: without paging, any memory can run. One compiled key lives at a time.
#include "compiled.h"

moray_status moray_key_compile(moray_key *key) {
    static _Alignas(4096) uint8_t code[MORAY_CODE_SIZE];
    moray_compiler_of(key)(key + 1, code);
    return MORAY_OK;
}

void moray_key_release_code(moray_key *key) { (void)key; }
