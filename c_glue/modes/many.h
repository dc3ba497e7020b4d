// Many messages at once. A mode gives each message to a slot as one or more runs of CBC encryption,
// and many.c takes the slots forward together. The loops over messages are here, so that each mode
// has its own copy: a disk's sector is only 32 blocks, and calls through pointers would show.
#ifndef MORAY_MODES_MANY_H
#define MORAY_MODES_MANY_H

#include "blocks.h"
#include "slots.h"

// It is small because the widest kernels need most of the stack.
struct progress {
    uint16_t message;  // its place in the group
    uint16_t stage;    // the mode's own, from 0
};

// Neighbours in the caller's list that share the slots. Those in use are the first `count`.
struct group {
    const void *messages;
    size_t message_size;
    size_t total;
    bool one_key;
    size_t capacity;
    size_t count;
    struct moray_slot *slots;
    struct progress *progress;
    uint8_t (*chains)[BLOCK];
    uint8_t (*kept)[BLOCK];  // for the mode: a block for each slot or, with one key, two in all
};

struct many_mode {
    size_t message_size;  // a message starts with its key, and ends with its length
    moray_status (*check)(const void *message);
    void (*run_message)(const void *message);
    void (*run_group)(struct group *group);
};

// Runs checked messages, a group at a time.
void moray_run_groups(const struct many_mode *mode, const void *messages, size_t count);

// Takes every slot through its next `len` bytes, and leaves its pointers as they were.
void moray_run_slots(const struct group *group, size_t len);

static ALWAYS_INLINE moray_status run_many(const struct many_mode *mode, const void *messages,
                                           size_t count) {
    if (!messages) {
        return count == 0 ? MORAY_OK : MORAY_ERROR_NULL_POINTER;
    }
    for (size_t n = 0; n < count; n++) {
        const moray_status status = mode->check((const uint8_t *)messages + n * mode->message_size);
        if (status != MORAY_OK) {
            return status;
        }
    }
    moray_run_groups(mode, messages, count);
    return MORAY_OK;
}

// The last slot in use moves into the gap.
static ALWAYS_INLINE void release_slot(struct group *group, size_t n) {
    const size_t last = --group->count;
    if (n < last) {
        group->slots[n] = group->slots[last];
        group->progress[n] = group->progress[last];
        moray_copy_block(group->chains[n], group->chains[last]);
        if (!group->one_key) {
            moray_copy_block(group->kept[n], group->kept[last]);
        }
    }
}

// Called for a new slot, and whenever it has gone `done` bytes further. Sets its pointers and, for
// a new run, its chain. Returns what is left of the run, or 0 once it has finished the message.
typedef size_t proceed_fn(const struct group *group, size_t n, size_t done);

static ALWAYS_INLINE void keep_slots_full(struct group *group, proceed_fn *proceed) {
    for (size_t next = 0, done = 0;;) {
        size_t shortest = SIZE_MAX;
        for (size_t n = group->count; n-- > 0;) {
            const size_t left = proceed(group, n, done);
            if (left > 0) {
                shortest = min_size(shortest, left);
            } else {
                release_slot(group, n);
            }
        }
        size_t count = group->count;
        for (; next < group->total && count < group->capacity; next++) {
            group->progress[count] = (struct progress){(uint16_t)next, 0};
            const size_t left = proceed(group, count, 0);
            if (left > 0) {
                shortest = min_size(shortest, left);
                count++;
            }
        }
        if (count == 0) {
            return;
        }
        group->count = count;
        moray_run_slots(group, shortest);
        done = shortest;
    }
}

#endif
