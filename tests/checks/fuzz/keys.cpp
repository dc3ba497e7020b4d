#include "checks/fuzz/keys.h"

#include <cerrno>
#include <cstring>

#include "support/watch.h"

namespace {

using Tables = std::unique_ptr<moray_tables, decltype(&moray_tables_free)>;

constexpr unsigned kKeyingBits = 2 * MORAY_KEYING_ON_THE_FLY - 1;
constexpr unsigned kTimingBits = MORAY_CONSTANT_TIME | MORAY_VARIABLE_TIME;
constexpr unsigned kKnownBits = kKeyingBits | kTimingBits | MORAY_ISA_FIELD;

Tables make_tables(moray_tables_kind kind) {
    moray_tables *tables = nullptr;
    require_success(moray_tables_new(&tables, kind));
    return {tables, moray_tables_free};
}

Tables &shared_tables() {
    static Tables tables = make_tables(MORAY_TABLES_256_KIB);
    return tables;
}

unsigned choose_flags(Choices &choices, moray_cipher cipher) {
    unsigned flags = cipher == MORAY_TWOFISH || choices.rarely() ? choices.one_of(kKeyings) : 0;
    flags |= cap_flag(static_cast<int>(choices.up_to(MORAY_ISA_HIGHEST)));
    flags |=
        choices.one_of(std::array<unsigned, 4>{0, 0, MORAY_VARIABLE_TIME, MORAY_CONSTANT_TIME});
    flags |= choices.rarely() ? choices.one_of(kKeyings) : 0;
    return flags | (choices.rarely() ? 1U << choices.up_to(31) : 0);
}

bool has_constant_time_kernel(moray_cipher cipher, unsigned keying) {
    const moray_registry &registry = *moray_registry_of(cipher);
    return std::ranges::any_of(
        std::span(registry.kernels, registry.kernel_count), [&](const moray_kernel &kernel) {
            return kernel.keyings & (keying ? keying : unsigned{MORAY_KEYING_DEFAULT}) &&
                   kernel.constant_time;
        });
}

Verdict judge_options(moray_cipher cipher, unsigned flags) {
    const unsigned keying = flags & kKeyingBits;
    Verdict verdict;
    verdict.refuse_if(cipher < MORAY_TWOFISH || cipher > MORAY_SERPENT_REVERSED,
                      MORAY_ERROR_UNKNOWN_CIPHER);
    verdict.refuse_if(flags & ~kKnownBits || (flags & MORAY_ISA_FIELD) > MORAY_MAX_ISA_AVX512,
                      MORAY_ERROR_UNKNOWN_FLAG);
    verdict.refuse_if(std::popcount(keying) > 1, MORAY_ERROR_TWO_KEYING_OPTIONS);
    verdict.refuse_if((flags & kTimingBits) == kTimingBits, MORAY_ERROR_TWO_TIMINGS);
    verdict.refuse_if(cipher != MORAY_TWOFISH && keying, MORAY_ERROR_TWOFISH_ONLY);
    verdict.refuse_if(flags & MORAY_CONSTANT_TIME && !has_constant_time_kernel(cipher, keying),
                      MORAY_ERROR_KEYING_NOT_CONSTANT_TIME);
    return verdict;
}

Verdict judge_request(const moray_key_request &request, bool with_tables) {
    Verdict verdict = judge_options(request.cipher, request.flags);
    verdict.refuse_if(request.len < 1 || request.len > 32, MORAY_ERROR_KEY_LENGTH);
    verdict.refuse_if(!request.bytes, MORAY_ERROR_NULL_POINTER);
    if (with_tables) {
        verdict.refuse_if(!request.tables, MORAY_ERROR_NULL_POINTER);
        verdict.refuse_if(request.cipher != MORAY_TWOFISH, MORAY_ERROR_TWOFISH_ONLY);
        verdict.refuse_if(request.flags & MORAY_CONSTANT_TIME,
                          MORAY_ERROR_TABLES_NOT_CONSTANT_TIME);
        verdict.refuse_if((request.flags & kKeyingBits) > MORAY_KEYING_PARTIAL,
                          MORAY_ERROR_TABLES_KEYING);
    }
    return verdict;
}

// Chooses a request for memory that the system will refuse, or none.
Watch choose_refusal(Choices &choices, bool maps_code, Verdict &verdict) {
    if (choices.up_to(7) < 7) {
        return Watch();
    }
    const std::array<std::string, 4> functions = {"malloc", "mmap", "madvise", "mprotect"};
    const std::string &function = choices.one_of(functions);
    const bool by_policy = function != "malloc" && choices.ConsumeBool();
    verdict.refuse_if(function == "malloc" || maps_code,
                      by_policy ? MORAY_ERROR_NO_EXECUTABLE_MEMORY : MORAY_ERROR_OUT_OF_MEMORY);
    return Watch(function, by_policy ? EACCES : ENOMEM);
}

}  // namespace

const std::vector<Subject> &runnable_subjects() {
    static const std::vector<Subject> subjects = [] {
        std::vector<Subject> found = all_subjects();
        std::ranges::copy(dual_kernels(), std::back_inserter(found));
        std::erase_if(found, [](const Subject &subject) { return !subject.runs_here(); });
        return found;
    }();
    return subjects;
}

void use_tables(moray_tables_kind kind) { shared_tables() = make_tables(kind); }

void KeySlot::clear() {
    allocated_.reset();
    storage_ = Bytes();
    key_ = nullptr;
    model_ = {};
}

void KeySlot::set_on(Choices &choices, const Subject &subject) {
    clear();
    model_ = {subject.cipher(), subject.flags(), choices.noise(32 - choices.up_to(31)),
              subject.name};
    allocated_ = make_key(subject, model_.bytes);
    key_ = allocated_.get();
}

void KeySlot::set_through_api(Choices &choices) {
    // Mostly the cipher that it had, so that it still pairs with the other slots.
    const auto cipher =
        choices.up_to(7) < 7 ? model_.cipher : static_cast<moray_cipher>(choices.up_to(3));
    clear();
    const std::size_t len = choices.rarely() ? choices.up_to(64) : 32 - choices.up_to(31);
    const std::size_t offset = choices.up_to(15);
    const Bytes bytes = choices.noise(offset + len);
    const bool with_tables = choices.up_to(3) == 3;
    const moray_key_request request = {
        cipher, choices.rarely_null(bytes.data() + offset), choices.rarely() ? ~len : len,
        choose_flags(choices, cipher),
        with_tables ? choices.rarely_null(shared_tables().get()) : nullptr};

    const std::size_t size = moray_key_size(cipher, request.flags);
    require(
        (size > 0) == judge_options(cipher, request.flags).lawful() && size <= MORAY_KEY_MAX_SIZE,
        "moray_key_size is wrong");
    if (choices.ConsumeBool()) {
        set_in_storage(choices, request, with_tables);
    } else {
        set_on_heap(choices, request, with_tables);
    }
    if (key_) {
        const unsigned implied = with_tables ? MORAY_VARIABLE_TIME : 0;
        model_ = {cipher, request.flags | implied, {request.bytes, request.bytes + len}};
    }
    check_queries();
}

void KeySlot::set_on_heap(Choices &choices, const moray_key_request &request, bool with_tables) {
    const auto [cipher, bytes, len, flags, tables] = request;
    Verdict verdict = judge_request(request, with_tables);
    moray_key **result = choices.rarely_null(&key_);
    verdict.refuse_if(!result, MORAY_ERROR_NULL_POINTER);

    const bool maps_code = verdict.lawful() && default_subject(cipher, flags).compiles();
    const Watch watch = choose_refusal(choices, maps_code, verdict);
    verdict.judge(with_tables ? moray_key_new_with_tables(result, cipher, bytes, len, flags, tables)
                              : moray_key_new(result, cipher, bytes, len, flags));
    require(verdict.lawful() || !key_, "a refused call wrote the key's address");
    require(verdict.lawful() || watch.requests("mmap").size() == watch.requests("munmap").size(),
            "a refused call kept a mapping");
    allocated_.reset(key_);
}

void KeySlot::set_in_storage(Choices &choices, const moray_key_request &request, bool with_tables) {
    const auto [cipher, bytes, len, flags, tables] = request;
    const std::size_t needed = moray_key_size(cipher, flags);
    const std::size_t size = needed - (choices.rarely() ? choices.up_to(needed) : 0);
    const std::size_t offset = 4 + (choices.rarely() ? choices.up_to(3) : 4 * choices.up_to(15));
    storage_ = choices.noise(offset + size);
    const Bytes before = storage_;
    auto *key = choices.rarely_null(reinterpret_cast<moray_key *>(storage_.data() + offset));

    Verdict verdict = judge_request(request, with_tables);
    verdict.refuse_if(!key, MORAY_ERROR_NULL_POINTER);
    verdict.refuse_if(flags & MORAY_KEYING_COMPILED, MORAY_ERROR_COMPILED_KEY_STORAGE);
    verdict.refuse_if(size < needed, MORAY_ERROR_KEY_STORAGE_SIZE);
    verdict.refuse_if(offset % 4 != 0, MORAY_ERROR_KEY_STORAGE_ALIGNMENT);
    verdict.judge(with_tables
                      ? moray_key_init_with_tables(key, size, cipher, bytes, len, flags, tables)
                      : moray_key_init(key, size, cipher, bytes, len, flags));
    const std::size_t kept = verdict.lawful() ? offset : before.size();
    require(std::memcmp(storage_.data(), before.data(), kept) == 0,
            "key set-up wrote where it must not");
    key_ = verdict.lawful() ? key : nullptr;
}

void KeySlot::copy_from(Choices &choices, const KeySlot &other) {
    const Model &source = other.model_;
    if (&other == this || source.bytes.empty() || source.flags & MORAY_KEYING_COMPILED) {
        return;
    }
    clear();
    const std::size_t size = moray_key_size(source.cipher, source.flags);
    const std::size_t offset = 4 * choices.up_to(15);
    storage_.resize(offset + size);
    key_ = static_cast<moray_key *>(std::memcpy(&storage_[offset], other.key_, size));
    model_ = source;
    check_queries();
}

void KeySlot::wipe() {
    const std::size_t size = model_.bytes.empty() ? 0 : moray_key_size(model_.cipher, model_.flags);
    moray_key_wipe(key_);
    const std::span left(reinterpret_cast<const std::uint8_t *>(key_), size);
    require(std::ranges::all_of(left, std::logical_not()), "a wiped key is not zero");
    model_.bytes.clear();
    check_queries();
}

void KeySlot::check_queries() const {
    const bool set = !model_.bytes.empty();
    require((moray_key_kernel(key_) != nullptr) == set, "moray_key_kernel is wrong");
    const bool leaks = model_.cipher == MORAY_TWOFISH &&
                       model_.flags & (MORAY_VARIABLE_TIME | (MORAY_KEYING_ZERO - 1));
    require(moray_key_is_constant_time(key_) == (set && !leaks),
            "moray_key_is_constant_time is wrong");
}

const moray_key *KeySlot::pass(Choices &choices, Verdict &verdict) const {
    if (!key_ || choices.rarely()) {
        const auto *address = reinterpret_cast<const std::uint8_t *>(key_);
        const bool askew = key_ && choices.ConsumeBool();
        verdict.refuse_if(true,
                          askew ? MORAY_ERROR_KEY_STORAGE_ALIGNMENT : MORAY_ERROR_NULL_POINTER);
        return askew ? reinterpret_cast<const moray_key *>(address + 1 + choices.up_to(2))
                     : nullptr;
    }
    verdict.refuse_if(model_.bytes.empty(), MORAY_ERROR_KEY_NOT_SET);
    return key_;
}

void check_tables_call(Choices &choices) {
    const auto kind = static_cast<moray_tables_kind>(choices.up_to(3));
    moray_tables *tables = nullptr;
    moray_tables **result = choices.rarely_null(&tables);
    Verdict verdict;
    verdict.refuse_if(!result, MORAY_ERROR_NULL_POINTER);
    verdict.refuse_if(kind != MORAY_TABLES_256_KIB && kind != MORAY_TABLES_256_MIB,
                      MORAY_ERROR_UNKNOWN_TABLES);
    const bool refused = kind == MORAY_TABLES_256_MIB || !choices.rarely();  // they take long
    verdict.refuse_if(refused, MORAY_ERROR_OUT_OF_MEMORY);
    const Watch watch(refused ? "malloc" : "", ENOMEM);
    verdict.judge(moray_tables_new(result, kind));
    require((tables != nullptr) == verdict.lawful(), "a refused call wrote the tables' address");
    moray_tables_free(tables);
}
