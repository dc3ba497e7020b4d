// Runs the library on secrets that memcheck takes to be undefined. It then reports each branch and
// each address that depends on one.
//
//     valgrind PROGRAM claims [NAME]   whatever claims constant time has no such report
//     valgrind PROGRAM leaks           every key that does not claim it has one
//
// NAME keeps to one kernel or ladder, or to "api": the calls that choose their own.
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "support/subject.h"

namespace {

int failures = 0;

void expect(bool holds, const std::string &fault) {
    if (!holds) {
        (void)std::fprintf(stderr, "FAILED: %s\n", fault.c_str());
        failures++;
    }
}

// A static C library draws reports of its own, so only those inside `work` count.
bool leaks(const std::function<void()> &work) {
    const unsigned before = VALGRIND_COUNT_ERRORS;
    VALGRIND_ENABLE_ERROR_REPORTING;
    work();
    VALGRIND_DISABLE_ERROR_REPORTING;
    return VALGRIND_COUNT_ERRORS > before;
}

Bytes secret(std::size_t len) {
    Bytes bytes(len);
    VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), len);
    return bytes;
}

// If output were not, memcheck would have lost track of the secrets on the way.
bool is_secret(const Bytes &bytes) {
    Bytes undefined(bytes.size());
    return VALGRIND_GET_VBITS(bytes.data(), undefined.data(), bytes.size()) == 1 &&
           std::ranges::count(undefined, 0) == 0;
}

bool set_up_leaks(const Subject &subject, const Key &key, std::size_t len) {
    const Bytes bytes = secret(len);
    moray_key_wipe(key.get());
    return leaks([&] { set_key(key.get(), subject, bytes.data(), len); });
}

// A constant-time kernel may follow a set-up that is not. What that reads from its tables counts as
// defined, so its whole schedule is marked afresh.
Key secret_key(const Subject &subject) {
    Key key = make_key(subject, secret(MORAY_MAX_KEY_BYTES));
    const moray_layout &layout = *moray_ladder_layout(&subject.ladder);
    if (layout.plain && !layout.plain->constant_time) {
        auto *plain = reinterpret_cast<std::uint8_t *>(key.get() + 1);
        VALGRIND_MAKE_MEM_UNDEFINED(plain, layout.plain->size);
        const bool leaked = leaks([&] { layout.derive(plain + layout.plain->size, plain); });
        expect(!leaked || !layout.constant_time, subject.name + " leaks in deriving its schedule");
    }
    return key;
}

// In blocks: either side of each choice that the ladder makes, and enough to go round each loop.
std::set<std::size_t> lengths_for(const Subject &subject) {
    std::set<std::size_t> lengths = {1, 2, 3 * subject.widest().batch - 1};
    for (const moray_kernel *kernel : subject.rungs()) {
        const std::size_t padded = std::max<std::size_t>(kernel->pad_from, 2);
        lengths.insert({padded - 1, padded, kernel->batch + 1});
    }
    if (subject.ladder.count == 1 && subject.widest().batch == 1) {
        lengths.insert({3, 4, 5, 8, 9, 16, 17});  // it may take several at once
    }
    return lengths;
}

void check_calls(const Subject &subject) {
    const Key key = secret_key(subject);
    const Key second = secret_key(subject);
    const auto check = [&](const char *mode, std::size_t len, const auto &run) {
        const Bytes in = secret(len);
        Bytes out(len);
        moray_status status = MORAY_OK;
        const std::string where = std::string(mode) + " of " + std::to_string(len) + " bytes";
        expect(!leaks([&] { status = run(out.data(), in.data(), len); }),
               subject.name + " leaks in " + where);
        expect(status == MORAY_OK && is_secret(out), subject.name + " went untracked in " + where);
    };
    const auto check_job = [&](const char *mode, const Job &job, std::size_t len) {
        // Counters are public. This one carries out of 64 bits.
        Bytes iv = job.mode == Mode::kCtr ? Bytes(kBlock, 0xff) : secret(kBlock);
        check(mode, len,
              [&](auto... data) { return call(job, key.get(), second.get(), iv.data(), data...); });
    };
    for (const std::size_t blocks : lengths_for(subject)) {
        const std::size_t len = blocks * kBlock;
        for (const bool decrypt : {false, true}) {
            Bytes iv = secret(kBlock);
            Bytes mac = secret(kBlock);
            check("CBC with MAC", len, [&](auto... data) {
                return cbc_and_mac(decrypt)(key.get(), second.get(), iv.data(), mac.data(),
                                            data...);
            });
            if (subject.dual()) {
                continue;  // its other modes are another subject's
            }
            check_job("ECB", {.mode = Mode::kEcb, .decrypt = decrypt}, len);
            check_job("CBC", {.mode = Mode::kCbc, .decrypt = decrypt}, len);
            check_job("CTR", {.mode = Mode::kCtr}, decrypt ? len - 5 : len);
            check_job("XTS", {.mode = Mode::kXts, .decrypt = decrypt}, len + kBlock + 5);
            check_job("XTS sectors",
                      {.mode = Mode::kXtsSectors, .decrypt = decrypt, .sector_size = kBlock}, len);
        }
    }
}

bool kernels_claim_it(const Subject &subject) {
    return std::ranges::all_of(subject.rungs(), &moray_kernel::constant_time) &&
           (!subject.dual() || subject.dual()->layout->constant_time);
}

void check_claims(const Subject &subject) {
    if (!kernels_claim_it(subject)) {
        return;
    }
    if (!subject.runs_here()) {
        if (subject.ladder.count == 1 || subject.dual()) {
            std::printf("left: %s\n", subject.name.c_str());
        }
        return;
    }
    const Key key = make_key(subject, Bytes(kBlock));
    const bool whole_path = moray_key_is_constant_time(key.get());
    for (std::size_t len = 1; whole_path && len <= MORAY_MAX_KEY_BYTES; len++) {
        expect(!set_up_leaks(subject, key, len),
               subject.name + " leaks in setting a key of " + std::to_string(len) + " bytes");
    }
    check_calls(subject);
    std::printf("checked: %s\n", subject.name.c_str());
}

// Through the public calls alone. Not moray_key_new, as memcheck cannot follow a static malloc.
void check_life(moray_cipher cipher, unsigned flags) {
    const Bytes bytes = secret(MORAY_MAX_KEY_BYTES);
    Bytes block = secret(kBlock);
    Bytes storage(MORAY_KEY_MAX_SIZE);
    auto *key = reinterpret_cast<moray_key *>(storage.data());
    const bool leaked = leaks([&] {
        moray_key_init(key, storage.size(), cipher, bytes.data(), bytes.size(), flags);
        moray_ecb_encrypt(key, block.data(), block.data(), kBlock);
        moray_key_wipe(key);
    });
    expect(!leaked, "a key with flags " + std::to_string(flags) + " leaks");
}

void check_api() {
    for (int isa = MORAY_ISA_PORTABLE; isa <= MORAY_ISA_HIGHEST; isa++) {
        check_life(MORAY_SERPENT, cap_flag(isa));
        for (const unsigned keying : kKeyings) {
            check_life(MORAY_TWOFISH, keying | MORAY_CONSTANT_TIME | cap_flag(isa));
        }
    }
    for (const std::size_t len : {1, 12, 16, 33, 100}) {
        const Bytes tag = secret(len);
        const Bytes expected = secret(len);
        expect(!leaks([&] { moray_verify_tag(tag.data(), expected.data(), len); }),
               "the comparison of tags leaks");
    }
    std::puts("checked: api");
}

void check_that_it_leaks(const Subject &subject) {
    if (!subject.runs_here()) {
        return;
    }
    const Key key = make_key(subject, Bytes(kBlock));
    if (moray_key_is_constant_time(key.get())) {
        return;
    }
    const bool in_set_up = set_up_leaks(subject, key, MORAY_MAX_KEY_BYTES);
    Bytes block = secret(kBlock);
    const bool in_call =
        leaks([&] { moray_ecb_encrypt(key.get(), block.data(), block.data(), kBlock); });
    expect(subject.widest().constant_time ? in_set_up : in_call,
           subject.name + " does not claim constant time, and yet no leak was seen");
    std::printf("leaks: %s\n", subject.name.c_str());
}

}  // namespace

int main(int argc, char **argv) {
    const std::string task = argc > 1 ? argv[1] : "";
    const std::string only = argc > 2 ? argv[2] : "";
    if (!RUNNING_ON_VALGRIND || (task != "claims" && task != "leaks")) {
        (void)std::fprintf(stderr, "usage: valgrind %s (claims [NAME] | leaks)\n", argv[0]);
        return 2;
    }
    VALGRIND_DISABLE_ERROR_REPORTING;
    if (task == "leaks") {
        std::ranges::for_each(lone_kernels(), check_that_it_leaks);
    } else {
        for (const auto &subjects : {all_subjects(), dual_kernels()}) {
            for (const Subject &subject : subjects) {
                if (only.empty() || only == subject.name) {
                    check_claims(subject);
                }
            }
        }
        if (only.empty() || only == "api") {
            check_api();
        }
    }
    return failures > 0;
}
