#include <algorithm>
#include <set>

#include "checks/probes/keys.h"

namespace {

// Each rung's whole and padded batches, and more than a mode's chunk.
std::set<std::size_t> block_counts(const Subject &subject, Pace pace) {
    if (pace == Pace::kStepping) {
        return {3};
    }
    std::set<std::size_t> counts = {3, MORAY_MAX_BATCH + subject.widest().batch + 2};
    for (std::size_t rung = 0; rung < subject.ladder.count; rung++) {
        const std::size_t batch = moray_rung(&subject.ladder, rung)->batch;
        counts.insert({batch, std::max<std::size_t>(batch - 1, 1), 2 * batch - 1});
    }
    return counts;
}

void add_mode_calls(Calls &calls, std::size_t len, bool decrypt) {
    const moray_key *key = arena.key(0);
    const moray_key *second = arena.key(1);
    std::uint8_t *iv = arena.results.chains.data();
    std::uint8_t *out = arena.results.out.data();
    const std::uint8_t *in = arena.in.data();
    const auto add = [&](const std::string &mode, auto *function, std::size_t size, auto... first) {
        const std::string way = decrypt ? " decryption of " : " encryption of ";
        calls.emplace_back(mode + way + std::to_string(size) + " bytes", function, key, first...,
                           out, in, size);
    };
    add("ECB", decrypt ? moray_ecb_decrypt : moray_ecb_encrypt, len);
    add("CBC", decrypt ? moray_cbc_decrypt : moray_cbc_encrypt, len, iv);
    add("MAC and", cbc_and_mac(decrypt), len, second, iv, iv + kBlock);
    add("CTR", moray_ctr, decrypt ? len - 3 : len, iv);
    for (const std::size_t size : {len, len + 5}) {
        add("XTS", decrypt ? moray_xts_decrypt : moray_xts_encrypt, size, second, iv);
    }
    // Sectors of a block each, and one or two that fill the length.
    for (const std::size_t sector : std::set{kBlock, len > kBlock ? len / 2 : len}) {
        add("XTS sector", decrypt ? moray_xts_decrypt_sectors : moray_xts_encrypt_sectors, len,
            second, std::uint64_t{UINT32_MAX}, std::uint64_t{8}, sector);
    }
}

moray_key *const kObject = reinterpret_cast<moray_key *>(arena.results.object.data());

void free_allocated() { moray_key_free(arena.allocated); }

// moray_key_free's argument is known only once the key is made.
void free_a_key(moray_key **key) { moray_key_free(*key); }

}  // namespace

Calls mode_calls(const Subject &subject, Pace pace) {
    Calls calls;
    for (const std::size_t blocks : block_counts(subject, pace)) {
        add_mode_calls(calls, blocks * kBlock, false);
        add_mode_calls(calls, blocks * kBlock, true);
    }
    return on_keys_of(subject, calls);
}

Calls key_calls(moray_cipher cipher, unsigned flags, Pace pace) {
    const Subject subject = default_subject(cipher, flags);
    const std::uint8_t *bytes = arena.key_bytes[0].data();
    const std::size_t size = sizeof arena.results.object;
    const bool in_place = !(flags & MORAY_KEYING_COMPILED);
    Calls calls;
    for (const std::size_t len : key_lengths(pace)) {
        const std::string of = " of " + std::to_string(len) + " bytes";
        if (in_place) {
            calls.emplace_back("moray_key_init" + of, moray_key_init, kObject, size, cipher, bytes,
                               len, flags);
            calls.back().constant_time =
                moray_key_is_constant_time(make_key(cipher, Bytes(len), flags).get());
        }
        if (pace == Pace::kStepping) {  // a visitor allocates, so it must not interrupt malloc
            continue;
        }
        calls.emplace_back("moray_key_new" + of, moray_key_new, &arena.allocated, cipher, bytes,
                           len, flags);
        calls.back().finish = free_allocated;
        if (!subject.takes_tables()) {
            continue;
        }
        const moray_tables *tables = shared_tables(MORAY_TABLES_256_KIB);
        calls.emplace_back("moray_key_new_with_tables" + of, moray_key_new_with_tables,
                           &arena.allocated, cipher, bytes, len, flags, tables);
        calls.back().finish = free_allocated;
        if (in_place) {
            calls.emplace_back("moray_key_init_with_tables" + of, moray_key_init_with_tables,
                               kObject, size, cipher, bytes, len, flags, tables);
        }
    }
    if (pace == Pace::kRunning) {
        calls.emplace_back("moray_key_free", free_a_key, &arena.allocated);
        calls.back().prepare = [=] {
            moray_key_new(&arena.allocated, cipher, bytes, MORAY_MAX_KEY_BYTES, flags);
        };
    }
    for (Call call :
         {Call("moray_key_wipe", moray_key_wipe, arena.key(0)),
          Call("moray_key_kernel", moray_key_kernel, arena.key(0)),
          Call("moray_key_is_constant_time", moray_key_is_constant_time, arena.key(0))}) {
        call.prepare = setting_keys(subject);
        calls.push_back(call);
    }
    return calls;
}

Calls keyless_calls() {
    Call verify("moray_verify_tag", moray_verify_tag, arena.results.chains.data(), arena.in.data(),
                kBlock);
    verify.prepare = [] { arena.in[kBlock - 1] = ~arena.results.chains[kBlock - 1]; };
    verify.status = MORAY_ERROR_WRONG_TAG;
    verify.constant_time = true;
    return {verify,
            {"moray_key_size", moray_key_size, MORAY_TWOFISH, MORAY_KEYING_ZERO},
            {"moray_status_message", moray_status_message, MORAY_ERROR_OVERLAP},
            {"moray_tables_free", moray_tables_free, nullptr}};
}
