// Many messages in one call. Their buffers never overlap another message's, as that is not checked.
#include "checks/fuzz/calls.h"
#include "checks/fuzz/memory.h"
#include "reference/reference.h"

namespace {

struct Message {
    const KeySlot *slot;
    const moray_key *key;
    Job job;
    Data chain;  // the IV or the tag
    std::uint8_t *out;
    const std::uint8_t *in;
    std::size_t len;
};

// Only a suspect may have faults, or a long list would never be lawful.
Message choose_message(Choices &choices, const KeySlot &slot, Mode mode, bool suspect,
                       Memory &memory, Verdict &verdict) {
    const bool cbc = mode == Mode::kCbc;
    Choices none(nullptr, 0);
    Choices &faults = suspect ? choices : none;
    Job job = slot.job(mode, false);
    if (!cbc) {
        choose_tagged_parts(faults, job);
    }
    std::size_t len = choices.up_to(suspect ? 20 * kBlock : 5 * kBlock);
    len -= cbc && !faults.rarely() ? len % kBlock : 0;
    std::uint8_t *in = memory.place(len);
    Message message = {&slot,
                       slot.pass(faults, verdict),
                       job,
                       {faults.rarely_null(memory.place(job.tag_len)), job.tag_len},
                       faults.rarely_null(choices.ConsumeBool() ? in : memory.place(len)),
                       faults.rarely_null(in),
                       len};
    verdict.refuse_if(!message.chain.data() || (len > 0 && (!message.in || (cbc && !message.out))),
                      MORAY_ERROR_NULL_POINTER);
    verdict.refuse_if(cbc && len % kBlock != 0, MORAY_ERROR_PARTIAL_BLOCK);
    verdict.refuse_if(!takes_tag_length(mode, job.tag_len), MORAY_ERROR_TAG_LENGTH);
    return message;
}

void expect_message(Message &message, Memory &memory) {
    Job &job = message.job;
    Bytes data(message.in, message.in + message.len);
    if (job.mode == Mode::kCbc) {
        std::ranges::copy(message.chain, job.iv.begin());
        memory.expect(message.out, reference::run(job, data));
        memory.expect(message.chain.data(), job.iv);
    } else {
        data.resize(message.len + kBlock);
        reference::run_tagged(job, data);
        memory.expect(message.chain.data(), tag_of(data).first(job.tag_len));
    }
}

moray_status run_many(Mode mode, const std::vector<Message> &messages, bool lost) {
    std::vector<moray_cbc_message> cbc;
    std::vector<moray_cmac_message> cmac;
    for (const Message &m : messages) {
        cbc.push_back({m.key, m.chain.data(), m.out, m.in, m.len});
        cmac.push_back({m.key, m.chain.data(), m.chain.size(), m.in, m.len});
    }
    return mode == Mode::kCbc ? moray_cbc_encrypt_many(lost ? nullptr : cbc.data(), cbc.size())
                              : moray_cmac_many(lost ? nullptr : cmac.data(), cmac.size());
}

}  // namespace

void check_many_call(Choices &choices, std::span<const KeySlot> slots) {
    const Mode mode = choices.ConsumeBool() ? Mode::kCmac : Mode::kCbc;
    const std::size_t count = choices.up_to((MORAY_MAX_BATCH + 8) >> choices.up_to(3));
    const std::size_t suspect = choices.up_to(count);
    const bool mixed = choices.ConsumeBool();
    const bool lost = choices.rarely();
    Verdict verdict;
    verdict.refuse_if(lost && count > 0, MORAY_ERROR_NULL_POINTER);

    // A long list would use up the input, so its details come from noise.
    const Bytes noise = choices.noise(16 * count);
    Choices details(noise.data(), noise.size());
    Memory memory(details);
    std::vector<Message> messages;
    for (std::size_t n = 0; n < count; n++) {
        const KeySlot &slot = mixed ? details.one_of(slots) : slots[0];
        messages.push_back(choose_message(n == suspect ? choices : details, slot, mode,
                                          n == suspect, memory, verdict));
    }
    memory.freeze();
    const bool runs = verdict.lawful() && count > 0;
    if (runs) {
        for (Message &message : messages) {
            expect_message(message, memory);
        }
        note(*messages[0].slot, messages[0].job, count * kBlock);
    }
    verdict.judge(run_many(mode, messages, lost));
    memory.require_as_expected(runs ? messages[0].key : nullptr);
}
