#include "checks/fuzz/calls.h"
#include "checks/fuzz/memory.h"
#include "reference/reference.h"

namespace {

void judge_tagged(const Job &job, const TaggedArguments &a, Verdict &verdict) {
    verdict.refuse_if(!takes_tag_length(job.mode, a.tag_len), MORAY_ERROR_TAG_LENGTH);
    verdict.refuse_if(!a.tag || (!a.in && a.len > 0), MORAY_ERROR_NULL_POINTER);
    if (!job.aead()) {
        return;
    }
    verdict.refuse_if(!takes_nonce_length(job.mode, a.nonce_len), MORAY_ERROR_NONCE_LENGTH);
    verdict.refuse_if(
        (!a.nonce && a.nonce_len > 0) || (!a.aad && a.aad_len > 0) || (!a.out && a.len > 0),
        MORAY_ERROR_NULL_POINTER);
    verdict.refuse_if(a.in != a.out && overlap(a.in, a.len, a.out, a.len), MORAY_ERROR_OVERLAP);
    verdict.refuse_if(overlap(a.nonce, a.nonce_len, a.out, a.len), MORAY_ERROR_IV_OVERLAP);
    verdict.refuse_if(overlap(a.tag, a.tag_len, a.out, a.len), MORAY_ERROR_MAC_OVERLAP);
}

// Of what the buffers now hold, as they may overlap. Returns whether any tag that it read is right.
bool work_out(Job job, const TaggedArguments &a, Bytes &result) {
    job.nonce.assign(a.nonce, a.nonce + a.nonce_len);
    job.aad.assign(a.aad, a.aad + a.aad_len);
    result.assign(a.in, a.in + a.len);
    result.insert(result.end(), a.tag, a.tag + a.tag_len);
    result.resize(a.len + kBlock);
    try {
        reference::run_tagged(job, result);
        return true;
    } catch (const WrongTag &) {
        return false;
    }
}

// Gives a decryption a true message, and perhaps then damages one part of it.
void seal_beforehand(Choices &choices, Job job, const TaggedArguments &a,
                     const std::array<Data, 4> &parts) {
    const auto &[tag, in, nonce, aad] = parts;
    job.decrypt = false;
    Bytes sealed;
    work_out(job, a, sealed);
    std::ranges::copy(message_of(sealed), in.begin());
    std::ranges::copy(tag_of(sealed).first(tag.size()), tag.begin());
    perhaps_damage(choices, choices.one_of(parts));
}

void expect_tagged_result(const Job &job, const TaggedArguments &a, Memory &memory,
                          Verdict &verdict) {
    Bytes result;
    const bool right = work_out(job, a, result);
    verdict.refuse_if(!right, MORAY_ERROR_WRONG_TAG);
    if (job.aead() && right) {
        memory.expect(a.out, message_of(result));
    } else if (job.aead() && a.out != a.in) {
        memory.expect(a.out, Bytes(a.len));
    }
    if (!job.decrypt) {
        memory.expect(a.tag, tag_of(result).first(a.tag_len));
    }
}

}  // namespace

void choose_tagged_parts(Choices &choices, Job &job) {
    const std::size_t tag_len = kBlock - choices.up_to(kBlock - 1);
    job.tag_len = choices.rarely()                      ? choices.up_to(40)
                  : takes_tag_length(job.mode, tag_len) ? tag_len
                                                        : kBlock;
    if (job.aead()) {
        const std::size_t longest = job.mode == Mode::kOcb ? kBlock : 5 * kBlock;
        job.nonce = choices.noise(choices.ConsumeBool() ? choices.up_to(longest) : 12);
        job.aad = choices.noise(choices.up_to(kLongest >> (8 - choices.up_to(7))));
    }
}

bool perhaps_damage(Choices &choices, Data bytes) {
    if (bytes.empty() || choices.up_to(2) < 2) {
        return false;
    }
    bytes[choices.up_to(bytes.size() - 1)] ^= 1 << choices.up_to(7);
    return true;
}

void check_tagged_call(Choices &choices, const KeySlot &slot) {
    Verdict verdict;
    const moray_key *key = slot.pass(choices, verdict);
    const Mode mode = choices.one_of(std::array{Mode::kGcm, Mode::kOcb, Mode::kEax, Mode::kCmac});
    Job job = slot.job(mode, choices.ConsumeBool());
    choose_tagged_parts(choices, job);
    const std::size_t len = choose_length(choices, job.mode);

    Memory memory(choices, std::max({len, job.aad.size(), job.nonce.size(), job.tag_len}));
    const auto place = [&](std::size_t size) { return Data(memory.place(size), size); };
    const std::array parts = {place(job.tag_len), place(len), place(job.nonce.size()),
                              place(job.aad.size())};
    const auto &[tag, in, nonce, aad] = parts;
    std::uint8_t *out = choices.ConsumeBool() ? in.data() : memory.place(len);
    const TaggedArguments arguments = {key,
                                       choices.rarely_null(nonce.data()),
                                       nonce.size(),
                                       choices.rarely_null(aad.data()),
                                       aad.size(),
                                       choices.rarely_null(tag.data()),
                                       tag.size(),
                                       choices.rarely_null(out),
                                       choices.rarely_null(in.data()),
                                       len};
    judge_tagged(job, arguments, verdict);

    const bool lawful = verdict.lawful();
    if (lawful && job.decrypt) {
        seal_beforehand(choices, job, arguments, parts);
    }
    memory.freeze();
    if (lawful) {
        expect_tagged_result(job, arguments, memory, verdict);
        note(slot, job, len);
    }
    verdict.judge(call_tagged(job, arguments));
    memory.require_as_expected(lawful ? key : nullptr);
}
