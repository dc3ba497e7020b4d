// The checks, on the kernels, helpers and public calls for many messages.
#include <set>

#include "checks/probes/checks.h"
#include "checks/probes/keys.h"

extern "C" {
#include "base/reverse.h"
#include "modes/slots.h"

#ifdef __x86_64__
void win64_gather_blocks(), win64_scatter_blocks(), win64_scatter_and_gather();
void win64_copy_block(), win64_reverse_blocks();
#endif
}

namespace {

constexpr std::size_t kMessages = MORAY_MAX_KEYS_AT_ONCE + 3;
constexpr std::size_t kRoom = MORAY_TILE_WIDTH + kBlock;  // for each

// The chains come first in the arena's output, and are secret on the way in.
std::uint8_t *chain_of(std::size_t n) { return &arena.results.out.at(n * kBlock); }
std::uint8_t *out_of(std::size_t n) { return chain_of(MORAY_MAX_BATCH) + n * kRoom; }
const std::uint8_t *in_of(std::size_t n) { return &arena.in.at(n * kRoom); }
const moray_key *key_of(std::size_t n, int keys) { return arena.key(static_cast<int>(n) % keys); }
void fill_chains() { std::copy_n(in_of(kMessages), MORAY_MAX_BATCH * kBlock, chain_of(0)); }

// The arena is small, so a batch of slots repeats the messages.
template <typename Make>
auto list_of(Make make) {
    std::array<decltype(make(0)), MORAY_MAX_BATCH> list{};
    for (std::size_t n = 0; n < list.size(); n++) {
        list[n] = make(n % kMessages);
    }
    return list;
}

const auto kCbcSlots = list_of([](std::size_t n) { return moray_slot{in_of(n), out_of(n)}; });
const auto kMacSlots = list_of([](std::size_t n) { return moray_slot{in_of(n), nullptr}; });

// Runs on two keys of the subject, and on secret chains.
Calls keyed(Calls calls, const Subject &subject) {
    for (Call &call : calls) {
        call.prepare = fill_chains;
    }
    return claiming_constant_time(on_keys_of(subject, calls));
}

class SlotEntryPoints : public KernelTest {
protected:
    static Calls calls() {
        setting_keys(subject())();  // a key says where its schedule is
        static const auto schedules =
            list_of([](std::size_t n) { return moray_plain_schedule(key_of(n, 2)); });
        const moray_kernel &kernel = subject().widest();
        const void *schedule = moray_schedule(arena.key(0), &kernel);
        Calls calls;
        for (const moray_slot *slots : {kCbcSlots.data(), kMacSlots.data()}) {
            const std::string mode = slots->out ? "CBC" : "MAC";
            if (kernel.cbc_many_keys) {
                calls.emplace_back(mode + " under many keys", kernel.cbc_many_keys, slots,
                                   chain_of(0), (slots->out ? 2 : 1) * kBlock, schedules.data());
                add_win64_twin(calls, &moray_kernel::cbc_many_keys);
            }
            if (kernel.cbc_tiles) {
                calls.emplace_back(mode + " in tiles", kernel.cbc_tiles, schedule, slots,
                                   chain_of(0), MORAY_TILE_WIDTH, slots->out == nullptr);
                add_win64_twin(calls, &moray_kernel::cbc_tiles);
            }
        }
        return keyed(calls, subject());
    }

    // Stepping is slow, so CBC runs under the native convention and the MAC under any other.
    static Calls sample() {
        Calls some = calls();
        std::erase_if(some, [](const Call &call) {
            const bool in_win64 = call.win64_entry != 0;
            return call.name.starts_with("CBC") ? in_win64 : sizeof(Word) == 8 && !in_win64;
        });
        return testing_in_full() ? calls() : some;
    }

    // Of the last call.
    static void add_win64_twin([[maybe_unused]] Calls &calls, [[maybe_unused]] auto entry) {
#ifdef __x86_64__
        const moray_kernel &twin = win64_registry_of(subject()).kernels[subject().ladder.rungs[0]];
        calls.push_back(calls.back().under_win64(twin.*entry));
#endif
    }
};
ON_KERNELS(SlotEntryPoints, only(lone_kernels(), [](const Subject &subject) {
               return (subject.widest().cbc_many_keys || subject.widest().cbc_tiles) &&
                      (!testing_emulated() || stands_for_its_modes(subject));
           }));

TEST_P(SlotEntryPoints, KeepTheConvention) { expect_sound(check_convention, calls()); }
TEST_P(SlotEntryPoints, LeaveNoSecret) { expect_sound(check_residue, calls()); }
TEST_P(SlotEntryPoints, AreConstantTime) { expect_sound(check_constant_time, sample()); }
TEST_P(SlotEntryPoints, UnwindAndNeedNoRedZone) { expect_sound(check_interruptions, sample()); }

TEST(SlotHelpers, PassEveryCheck) {
    Calls calls = {
        {"moray_gather_blocks", moray_gather_blocks, chain_of(0), kCbcSlots.data(), 2, kBlock},
        {"moray_scatter_blocks", moray_scatter_blocks, chain_of(0), kCbcSlots.data(), 2, kBlock},
        {"moray_scatter_and_gather", moray_scatter_and_gather, chain_of(0), kCbcSlots.data(), 2,
         kBlock},
        {"moray_copy_block", moray_copy_block, out_of(0), in_of(0)},
        {"moray_reverse_blocks", moray_reverse_blocks, out_of(0), in_of(0), 2 * kBlock}};
#ifdef __x86_64__
    std::size_t n = 0;
    for (auto *twin : {win64_gather_blocks, win64_scatter_blocks, win64_scatter_and_gather,
                       win64_copy_block, win64_reverse_blocks}) {
        calls.push_back(calls[n++].under_win64(twin));
    }
#endif
    for (Check *check : kChecks) {
        expect_sound(check, keyed(calls, default_subject(MORAY_SERPENT)));
    }
}

// Ragged lists, under one key and under two by turns.
template <int kKeys>
void add_public_calls(Calls &calls, std::size_t count) {
    static const auto cbc = list_of([](std::size_t n) {
        const std::size_t len = n == 0 ? 0 : MORAY_TILE_WIDTH + (n == 1 ? kBlock : 0);
        return moray_cbc_message{key_of(n, kKeys), chain_of(n), out_of(n), in_of(n), len};
    });
    static const auto cmac = list_of([](std::size_t n) {
        const std::size_t len = n == 0 ? 0 : kRoom - n % 2 * 8;
        return moray_cmac_message{key_of(n, kKeys), out_of(n), 1 + n % kBlock, in_of(n), len};
    });
    const std::string of = " of " + std::to_string(count) + " on keys: " + std::to_string(kKeys);
    calls.emplace_back("CBC" + of, moray_cbc_encrypt_many, cbc.data(), count);
    calls.emplace_back("CMAC" + of, moray_cmac_many, cmac.data(), count);
}

Calls public_calls(const Subject &subject, const std::set<std::size_t> &counts) {
    Calls calls;
    for (const std::size_t count : counts) {
        add_public_calls<1>(calls, count);
        add_public_calls<2>(calls, count);
    }
    return keyed(calls, subject);
}

using ManyMessages = KernelTest;
ON_KERNELS(ManyMessages, ladders());

TEST_P(ManyMessages, KeepTheConvention) {
    expect_sound(check_convention, public_calls(subject(), {kMessages}));
}

TEST_P(ManyMessages, LeaveNoSecret) {
    expect_sound(check_residue, public_calls(subject(), {2, 6, kMessages}));
}

TEST(ManyMessagesWholePath, IsConstantTime) {
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        expect_sound(check_constant_time, public_calls(default_subject(cipher), {6}));
    }
}

}  // namespace
