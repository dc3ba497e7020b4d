#include "twofish.h"

#include "base/secrets.h"
#include "twofish_large.h"

static uint32_t times_rs(const uint8_t bytes[8]) {
    const uint64_t key_bytes = load_le64(bytes);
    uint32_t word = 0;
    for (unsigned nibble = 0; nibble < 16; nibble++) {
        word ^= moray_twofish_rs[nibble][key_bytes >> 4 * nibble & 0xf];
    }
    return word;
}

// Every option starts from this schedule.
static NEVER_INLINE void on_the_fly_expand(void *schedule, const uint8_t *bytes, size_t len,
                                           const moray_tables *tables) {
    (void)tables;
    twofish_start_schedule(schedule, bytes, len, times_rs);
}

static ALWAYS_INLINE void fill_subkeys(uint32_t *restrict subkeys,
                                       const struct twofish_lists *lists, size_t layers) {
    for (uint32_t index = 0; index < TWOFISH_SUBKEYS; index += 2) {
        twofish_subkey_pair(subkeys + index, index, lists, layers);
    }
}

// Writes the subkeys and S. Returns the number of layers.
static size_t begin(uint32_t *subkeys, struct twofish_list *sbox_key, const uint8_t *bytes,
                    size_t len) {
    struct twofish_on_the_fly key;
    on_the_fly_expand(&key, bytes, len, NULL);
    const size_t layers = key.layers;
    struct twofish_lists lists;
    twofish_make_lists(&lists, &key);
    WITH_CONSTANT_LAYERS(layers, fill_subkeys, subkeys, &lists);
    *sbox_key = lists.sbox;
    return layers;
}

// The S-box of column `byte` at `x`, through layer `to`. The large tables supply its first two q's.
static ALWAYS_INLINE uint32_t sbox(unsigned byte, uint32_t x, const struct twofish_list *key,
                                   const moray_tables *tables, size_t layers, size_t to) {
    if (!tables) {
        return twofish_descend(byte, x, key, layers, to);
    }
    const uint8_t *order = twofish_q_before[byte];
    x = tables->two_layers[order[layers - 1]][order[layers - 2]][key->bytes[layers - 1][byte]][x];
    return twofish_descend(byte, x ^ key->bytes[layers - 2][byte], key, layers - 2, to);
}

static ALWAYS_INLINE void fill_bytes(uint8_t (*restrict out)[256], const struct twofish_list *key,
                                     const moray_tables *tables, size_t to, size_t layers) {
#pragma GCC unroll 4
    for (unsigned byte = 0; byte < 4; byte++) {
#pragma GCC unroll 4
        for (uint32_t x = 0; x < 256; x++) {
            out[byte][x] = (uint8_t)sbox(byte, x, key, tables, layers, to);
        }
    }
}

static ALWAYS_INLINE void fill_words(uint32_t (*restrict out)[256], const struct twofish_list *key,
                                     const moray_tables *tables, size_t layers) {
#pragma GCC unroll 4
    for (unsigned byte = 0; byte < 4; byte++) {
#pragma GCC unroll 4
        for (uint32_t x = 0; x < 256; x++) {
            out[byte][x] =
                moray_twofish_last_q_and_mds[byte][sbox(byte, x, key, tables, layers, 0)];
        }
    }
}

static NEVER_INLINE void full_expand(void *schedule, const uint8_t *bytes, size_t len,
                                     const moray_tables *tables) {
    struct twofish_schedule *full = schedule;
    struct twofish_list key;
    const size_t layers = begin(full->subkeys, &key, bytes, len);
    if (!tables) {
        WITH_CONSTANT_LAYERS(layers, fill_words, full->tables, &key, NULL);
    } else if (tables->kind == MORAY_TABLES_256_MIB && layers == 2) {
        for (unsigned byte = 0; byte < 4; byte++) {
            const uint32_t *table = tables->finished[byte][key.bytes[1][byte]][key.bytes[0][byte]];
            moray_copy(full->tables[byte], table, sizeof full->tables[byte]);
        }
    } else {
        WITH_CONSTANT_LAYERS(layers, fill_words, full->tables, &key, tables);
    }
}

static NEVER_INLINE void partial_expand(void *schedule, const uint8_t *bytes, size_t len,
                                        const moray_tables *tables) {
    struct twofish_partial *partial = schedule;
    struct twofish_list key;
    const size_t layers = begin(partial->subkeys, &key, bytes, len);
    if (!tables) {
        WITH_CONSTANT_LAYERS(layers, fill_bytes, partial->sboxes, &key, NULL, 0);
    } else {
        WITH_CONSTANT_LAYERS(layers, fill_bytes, partial->sboxes, &key, tables, 0);
    }
}

static NEVER_INLINE void minimal_expand(void *schedule, const uint8_t *bytes, size_t len,
                                        const moray_tables *tables) {
    (void)tables;
    struct twofish_minimal *minimal = schedule;
    struct twofish_list key;
    const size_t layers = begin(minimal->subkeys, &key, bytes, len);
    WITH_CONSTANT_LAYERS(layers, fill_bytes, minimal->sboxes, &key, NULL, 1);
    memcpy(minimal->sbox_key, key.bytes[0], sizeof minimal->sbox_key);
}

static NEVER_INLINE void zero_expand(void *schedule, const uint8_t *bytes, size_t len,
                                     const moray_tables *tables) {
    (void)tables;
    struct twofish_zero *zero = schedule;
    zero->layers = (uint32_t)begin(zero->subkeys, &zero->sbox_key, bytes, len);
}

void moray_twofish_portable_full_expand(void *schedule, const uint8_t *bytes, size_t len,
                                        const moray_tables *tables) {
    full_expand(schedule, bytes, len, tables);
    erase_traces(1024);
}

void moray_twofish_portable_partial_expand(void *schedule, const uint8_t *bytes, size_t len,
                                           const moray_tables *tables) {
    partial_expand(schedule, bytes, len, tables);
    erase_traces(1024);
}

void moray_twofish_portable_minimal_expand(void *schedule, const uint8_t *bytes, size_t len,
                                           const moray_tables *tables) {
    minimal_expand(schedule, bytes, len, tables);
    erase_traces(1024);
}

void moray_twofish_portable_zero_expand(void *schedule, const uint8_t *bytes, size_t len,
                                        const moray_tables *tables) {
    zero_expand(schedule, bytes, len, tables);
    erase_traces(1024);
}

void moray_twofish_portable_on_the_fly_expand(void *schedule, const uint8_t *bytes, size_t len,
                                              const moray_tables *tables) {
    on_the_fly_expand(schedule, bytes, len, tables);
    erase_traces(256);
}
