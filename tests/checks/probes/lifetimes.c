#include "checks/probes/lifetimes.h"

#include "base/bytes.h"

enum { KEY_BYTES = 32 };

bool library_is_from_clang(void) {
#ifdef __clang__
    return true;
#else
    return false;
#endif
}

// Inlining all that can be shows the compiler as much as possible.
#define FLATTENED __attribute__((flatten, noinline))

static ALWAYS_INLINE void use(moray_key *key, const uint8_t *bytes, uint8_t *block) {
    moray_key_init(key, MORAY_KEY_MAX_SIZE, MORAY_SERPENT, bytes, KEY_BYTES, 0);
    moray_ecb_encrypt(key, block, block, BLOCK);
}

FLATTENED void use_key_on_stack_and_wipe(const uint8_t *bytes, uint8_t *block) {
    _Alignas(8) uint8_t storage[MORAY_KEY_MAX_SIZE];
    use((moray_key *)storage, bytes, block);
    moray_key_wipe((moray_key *)storage);
}

FLATTENED void use_key_on_stack_and_memset(const uint8_t *bytes, uint8_t *block) {
    _Alignas(8) uint8_t storage[MORAY_KEY_MAX_SIZE];
    use((moray_key *)storage, bytes, block);
    memset(storage, 0, sizeof storage);
}

FLATTENED void use_key_on_heap_and_free(const uint8_t *bytes, uint8_t *block, uintptr_t *address) {
    moray_key *key = NULL;
    moray_key_new(&key, MORAY_SERPENT, bytes, KEY_BYTES, 0);
    moray_ecb_encrypt(key, block, block, BLOCK);
    *address = (uintptr_t)key;
    moray_key_free(key);
}
