// For programs that print a line for each call that they make of a host. A test runs one with the
// host's own cipher and with Moray's, and compares the lines.
#ifndef MORAY_TESTS_ADAPTERS_TRANSCRIPT_H
#define MORAY_TESTS_ADAPTERS_TRANSCRIPT_H

#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "moray_raw.h"

// Either side of each batch, of the hosts' buffers and of the adapters', and with partial blocks.
static const size_t lengths[] = {0,   1,   15,  16,  17,  31,   32,   33,   48,   64,   80,  176,
                                 192, 255, 256, 512, 529, 1024, 2032, 2048, 2064, 4111, 8208};

enum { LENGTH_COUNT = sizeof lengths / sizeof *lengths, MARGIN = 32, ROOM = 8208 + 2 * MARGIN };

// The same bytes in every run.
static inline void fill(void *buffer, size_t len) {
    static uint64_t state = 1;
    for (size_t at = 0; at < len; at++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        ((uint8_t *)buffer)[at] = (uint8_t)(state >> 56);
    }
}

static inline size_t below(size_t limit) {
    uint32_t number = 0;
    fill(&number, sizeof number);
    return number % limit;
}

// FNV-1a.
static inline unsigned long long digest_of(const void *buffer, size_t len) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t at = 0; at < len; at++) {
        hash = (hash ^ ((const uint8_t *)buffer)[at]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

// A call's buffers. They are misaligned, and a line shows the bytes round them too.
struct message {
    uint8_t *out, *in;
    size_t len;
    uint8_t iv[MORAY_BLOCK_SIZE], tag[MORAY_BLOCK_SIZE];
    uint8_t memory[2][ROOM];
};

// Messages 0 to MESSAGE_COUNT - 1 have each length, in place and not.
enum { MESSAGE_COUNT = 2 * LENGTH_COUNT };

static inline void compose(struct message *message, size_t number) {
    message->len = lengths[number / 2];
    message->in = message->memory[0] + MARGIN - 3;
    message->out = number % 2 ? message->in : message->memory[1] + MARGIN - 7;
    fill(message->iv, sizeof message->iv);
    fill(message->tag, sizeof message->tag);
    fill(message->memory[0], message->len + MARGIN + MARGIN);
    fill(message->memory[1], message->len + MARGIN + MARGIN);
}

enum { RANDOM_STEPS = 3000 };

// For a step in a random sequence of calls: new data, mostly short, under the IV that the last
// left.
static inline void compose_next(struct message *message) {
    message->len = below(4) ? below(6) * 16 + below(2) * below(16) : below(2200);
    message->in = message->memory[0] + below(MARGIN);
    message->out = below(2) ? message->in : message->memory[1] + below(MARGIN);
    fill(message->memory[0], message->len + MARGIN + MARGIN);
    fill(message->memory[1], message->len + MARGIN + MARGIN);
}

// A new IV, which as a counter often wraps soon, at either end and at any width.
static inline void fill_iv(struct message *message) {
    const size_t width = below(MORAY_BLOCK_SIZE + 1);
    fill(message->iv, sizeof message->iv);
    memset(message->iv + below(2) * (sizeof message->iv - width), 0xff, width);
}

static inline void report(const char *cipher, const char *call, const struct message *message) {
    const size_t shown = message->len + MARGIN + MARGIN;
    printf("%s %s, %zu bytes%s: data %llx %llx, iv %llx, tag %llx\n", cipher, call, message->len,
           message->out == message->in ? " in place" : "", digest_of(message->memory[0], shown),
           digest_of(message->memory[1], shown), digest_of(message->iv, sizeof message->iv),
           digest_of(message->tag, sizeof message->tag));
}

static uint8_t side_stack[65536];

// The bytes of side_stack that `work` writes, once the dynamic linker has done its part.
static inline size_t stack_used_by(void (*work)(void)) {
    work();
    memset(side_stack, 0xa5, sizeof side_stack);
    ucontext_t caller;
    ucontext_t callee;
    getcontext(&callee);
    callee.uc_stack.ss_sp = side_stack;
    callee.uc_stack.ss_size = sizeof side_stack;
    callee.uc_link = &caller;
    makecontext(&callee, work, 0);
    swapcontext(&caller, &callee);
    size_t untouched = 0;
    while (side_stack[untouched] == 0xa5) {
        untouched++;
    }
    return sizeof side_stack - untouched;
}

// Says who set a context, which was all zeros, to a key of 32 bytes.
static inline const char *setter_of(const void *context, moray_cipher cipher, const uint8_t *key) {
    const size_t size = cipher == MORAY_TWOFISH ? MORAY_RAW_TWOFISH_SIZE : MORAY_RAW_SERPENT_SIZE;
    for (int variable = 0; variable <= 1; variable++) {
        uint32_t schedule[MORAY_RAW_TWOFISH_SIZE / sizeof(uint32_t)] = {0};
        moray_raw raw;
        moray_raw_choose(&raw, cipher, variable ? MORAY_VARIABLE_TIME : MORAY_CONSTANT_TIME);
        moray_raw_set_key(&raw, schedule, key, 32);
        if (memcmp(schedule, context, size) == 0) {
            return variable ? "variable-time" : "constant-time";
        }
    }
    return "not Moray";
}

#endif
