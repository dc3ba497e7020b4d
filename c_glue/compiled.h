// The memory that holds a compiled key's code.
#ifndef MORAY_COMPILED_H
#define MORAY_COMPILED_H

#include "key/key.h"

#ifdef MORAY_NO_COMPILED_KEYING  // lets an embedder leave out compiled.c

static inline moray_status moray_key_compile(moray_key *key) {
    (void)key;
    return MORAY_ERROR_UNSUPPORTED_FLAG;
}

static inline void moray_key_release_code(moray_key *key) { (void)key; }

#else

// Gives a key from moray_key_set the code that its layout needs, and moves its subkeys there. After
// a failure it has none.
moray_status moray_key_compile(moray_key *key);

// Wipes that code and returns its memory.
void moray_key_release_code(moray_key *key);

#endif

#endif
