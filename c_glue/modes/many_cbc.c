// CBC encryption of many messages. Each is one run.
#include "checks.h"
#include "many.h"

static inline moray_status check(const void *any) {
    const moray_cbc_message *message = any;
    return check_cbc_call(message->key, message->iv, message->out, message->in, message->len);
}

static void run_message(const void *any) {
    const moray_cbc_message *message = any;
    moray_cbc_encrypt_unchecked(message->key, message->iv, message->out, message->in, message->len);
}

static ALWAYS_INLINE size_t proceed(const struct group *group, size_t n, size_t done) {
    const moray_cbc_message *message =
        (const moray_cbc_message *)group->messages + group->progress[n].message;
    struct moray_slot *slot = &group->slots[n];
    if (done == 0) {
        *slot = (struct moray_slot){message->in, message->out};
        moray_copy_block(group->chains[n], message->iv);
        return message->len;
    }
    slot->in += done;
    slot->out += done;
    const size_t left = message->len - (size_t)(slot->in - message->in);
    if (left == 0) {
        moray_copy_block(message->iv, group->chains[n]);
    }
    return left;
}

static void run_group(struct group *group) { keep_slots_full(group, proceed); }

static const struct many_mode cbc = {sizeof(moray_cbc_message), check, run_message, run_group};

moray_status moray_cbc_encrypt_many(const moray_cbc_message *messages, size_t count) {
    return run_many(&cbc, messages, count);
}
