// Moray on chosen kernels, driven through its public calls.
#pragma once

#include <memory>

#include "tools/support/job.h"

extern "C" {
#include "compiled.h"
#include "tools/support/ladders.h"
}

// 0, for none, and each keying option.
inline constexpr std::array<unsigned, 7> kKeyings = {0,
                                                     MORAY_KEYING_COMPILED,
                                                     MORAY_KEYING_FULL,
                                                     MORAY_KEYING_PARTIAL,
                                                     MORAY_KEYING_MINIMAL,
                                                     MORAY_KEYING_ZERO,
                                                     MORAY_KEYING_ON_THE_FLY};

// Those of kKeyings that the cipher has with MORAY_VARIABLE_TIME, and then with
// MORAY_CONSTANT_TIME.
std::vector<unsigned> keyings_of(moray_cipher cipher);

// Every set of CPU traits is below this.
inline constexpr std::uint32_t kTraitSets = MORAY_CPU_ALL_TRAITS + 1;

inline unsigned option_of(unsigned flags) { return flags & MORAY_KEYING_OPTIONS; }

inline unsigned cap_flag(int isa) { return static_cast<unsigned>(isa) << MORAY_ISA_SHIFT; }

struct Subject {
    std::string name;
    moray_ladder ladder;

    [[nodiscard]] std::vector<const moray_kernel *> rungs() const;
    [[nodiscard]] const moray_kernel &widest() const { return *moray_widest(&ladder); }
    [[nodiscard]] const moray_kernel &narrowest() const { return *moray_narrowest(&ladder); }
    [[nodiscard]] const moray_dual_kernel *dual() const { return moray_dual(&ladder); }
    // Where CBC with MAC takes whole batches, or null if it goes in chunks.
    [[nodiscard]] moray_dual_fn *dual_entry(bool decrypt) const;
    [[nodiscard]] moray_cipher cipher() const { return static_cast<moray_cipher>(ladder.cipher); }
    [[nodiscard]] moray_timing timing() const { return static_cast<moray_timing>(ladder.timing); }
    [[nodiscard]] const moray_layout &plain() const {
        return *moray_plain_layout(narrowest().layout, timing());
    }
    [[nodiscard]] bool compiles() const { return widest().layout->compile != nullptr; }
    [[nodiscard]] bool takes_tables() const {
        return flags() & MORAY_VARIABLE_TIME && option_of(flags()) <= MORAY_KEYING_PARTIAL;
    }
    // For a key: a keying option that all its kernels serve, and for Twofish their timing.
    [[nodiscard]] unsigned flags() const;
    [[nodiscard]] bool runs_here() const;
};

// Every kernel in the registry on its own, so that even a single block runs on it.
std::vector<Subject> lone_kernels();

// Every ladder of several kernels that dispatch chooses for this CPU or a made-up one, under any
// flags. None has a dual-stream kernel, so their CBC with MAC goes in chunks.
const std::vector<Subject> &ladders();

// Both of those.
std::vector<Subject> all_subjects();

// Each of ladders() with each dual-stream kernel that dispatch puts beside it.
std::vector<Subject> ladders_with_duals();

// Every dual-stream kernel in the registry, beside kernels of the layouts that it reads.
std::vector<Subject> dual_kernels();

// What dispatch gives a key with one of keyings_of(cipher) on any CPU.
Subject dispatched(moray_cipher cipher, unsigned keying, std::uint32_t traits, int max_isa);

// What a key gets on this machine.
Subject default_subject(moray_cipher cipher, unsigned flags = 0);

// `key` has moray_key_size bytes for the subject's flags. If the subject compiles, wipe the key
// before setting it again.
void set_key(moray_key *key, const Subject &subject, const std::uint8_t *bytes, std::size_t len,
             const moray_tables *tables = nullptr);

using Key = std::unique_ptr<moray_key, decltype(&moray_key_free)>;

Key make_key(moray_cipher cipher, const Bytes &bytes, unsigned flags = 0);
Key make_key(const Subject &subject, const Bytes &bytes);

// The public call for the job's mode and direction, with `iv` in place of the job's. The second key
// is XTS's tweak key, or the key of `mac`.
moray_status call(const Job &job, const moray_key *key, const moray_key *second_key,
                  std::uint8_t *iv, std::uint8_t *out, const std::uint8_t *in, std::size_t len,
                  std::uint8_t *mac = nullptr);

// As the public calls take them. CMAC has no nonce, AAD or output.
struct TaggedArguments {
    const moray_key *key;
    const std::uint8_t *nonce;
    std::size_t nonce_len;
    const std::uint8_t *aad;
    std::size_t aad_len;
    std::uint8_t *tag;
    std::size_t tag_len;
    std::uint8_t *out;
    const std::uint8_t *in;
    std::size_t len;
};

// The same for a tagged mode. To decrypt with CMAC is to verify.
moray_status call_tagged(const Job &job, const TaggedArguments &a);

inline auto *cbc_and_mac(bool decrypt) {
    return decrypt ? moray_cbc_decrypt_and_mac : moray_cbc_encrypt_and_mac;
}

Operation prepare(const Subject &subject, const Job &job);
