// The modes that C composes from the kernels' entry points: CFB, OFB and those with a tag.
#pragma once

#include <algorithm>
#include <set>

#include "support/fixtures.h"

extern "C" {
#include "environment.h"
#include "registry/aead.h"
}

// Each, encrypting.
inline const std::vector<Job> &composed_kinds() {
    static const std::vector<Job> kinds = {
        {.mode = Mode::kCfb},
        {.mode = Mode::kCfb8},
        {.mode = Mode::kOfb},
        {.mode = Mode::kCmac},
        {.mode = Mode::kEax, .nonce = Bytes(16, 1), .aad = Bytes(21, 2)},
        {.mode = Mode::kGcm, .nonce = Bytes(12, 3), .aad = Bytes(21, 4)},
        {.mode = Mode::kOcb, .nonce = Bytes(12, 5), .aad = Bytes(21, 6)},
    };
    return kinds;
}

// As moray.h has them.
inline bool takes_nonce_length(Mode mode, std::size_t len) {
    return mode == Mode::kEax || (mode == Mode::kGcm ? len > 0 : mode == Mode::kOcb && len < 16);
}

inline bool takes_tag_length(Mode mode, std::size_t len) {
    return len >= 1 && len <= kBlock && (mode != Mode::kGcm || len == 4 || len == 8 || len >= 12);
}

inline const moray_aead_kernel &aead_kernel_of(const Subject &subject) {
    return *moray_choose_aead_kernel(moray_this_cpu().traits,
                                     static_cast<moray_isa>(subject.ladder.max_isa));
}

// What a key of each cipher gets on this CPU.
inline std::vector<Subject> default_subjects() {
    return {default_subject(MORAY_TWOFISH), default_subject(MORAY_SERPENT)};
}

// What a key gets on this CPU under each cap, which also picks the kernel for GHASH and for OCB's
// offsets. A lone kernel has the portable one.
inline std::vector<Subject> capped_subjects() {
    std::vector<Subject> subjects;
    std::set<std::string> seen;
    for (const auto &[cipher, flags] : {std::pair<moray_cipher, unsigned>{MORAY_TWOFISH, 0},
                                        {MORAY_TWOFISH, MORAY_VARIABLE_TIME},
                                        {MORAY_SERPENT, 0}}) {
        for (int isa = MORAY_ISA_PORTABLE; isa <= MORAY_ISA_HIGHEST; isa++) {
            Subject subject = dispatched(cipher, flags, moray_this_cpu().traits, isa);
            subject.name += std::string(flags ? "-variable-time-with-" : "-with-") +
                            aead_kernel_of(subject).name;
            if (seen.insert(subject.name).second) {
                subjects.push_back(subject);
            }
        }
    }
    return subjects;
}

// The dual-stream kernels that make EAX's keystream in the shadow of its MAC.
inline std::vector<Subject> shadow_kernels() {
    std::vector<Subject> subjects = dual_kernels();
    std::erase_if(subjects, [](const Subject &one) { return !one.dual()->ctr_and_mac[0]; });
    return subjects;
}

// A suite that runs once for each row of the AEAD registry, and is skipped where the CPU lacks one.
class AeadKernelTest : public testing::TestWithParam<std::size_t>, protected Random {
public:
    static std::string name(const testing::TestParamInfo<std::size_t> &info) {
        std::string name = moray_aead_registry.kernels[info.param].name;
        std::ranges::replace(name, '-', '_');
        return name;
    }

    // If $MORAY_TEST_KERNELS is set, only those that it names.
    static std::vector<std::size_t> rows() {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < moray_aead_registry.kernel_count; row++) {
            if (is_chosen(moray_aead_registry.kernels[row].name)) {
                rows.push_back(row);
            }
        }
        return rows;
    }

protected:
    void SetUp() override {
        if (!moray_cpu_has(moray_this_cpu().traits, kernel().needs)) {
            GTEST_SKIP() << "this CPU cannot run " << kernel().name;
        }
    }
    static const moray_aead_kernel &kernel() { return moray_aead_registry.kernels[GetParam()]; }
};

#define ON_AEAD_KERNELS(suite)                                                   \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(AeadKernelTest::rows()), \
                             AeadKernelTest::name)
