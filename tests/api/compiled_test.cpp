// The memory that holds a compiled key's code.
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>

#include "reference/reference.h"
#include "support/fixtures.h"
#include "support/stepping.h"
#include "support/watch.h"

#define _Static_assert static_assert  // NOLINT(bugprone-reserved-identifier): C's name for it
extern "C" {
#include "schedules/twofish.h"
}

namespace {

// From Linux 6.3's <linux/prctl.h>: memory that has been writable may not become executable.
constexpr int kSetMdwe = 65;
constexpr int kGetMdwe = 66;
constexpr unsigned long kRefuseExecGain = 1;

constexpr std::size_t kWhiteningSubkeys = 8;

twofish_compiled &schedule_of(const Key &key) {
    return *reinterpret_cast<twofish_compiled *>(key.get() + 1);
}

struct Mapping {
    std::size_t size;
    std::string permissions;
    std::string flags;
};

// The kernel's own account of the page.
std::optional<Mapping> mapping_at(const void *address) {
    std::ifstream file("/proc/self/smaps");
    std::optional<Mapping> found;
    for (std::string line; std::getline(file, line);) {
        std::uintptr_t start = 0;
        std::uintptr_t end = 0;
        char dash = 0;
        std::string permissions;
        std::istringstream(line) >> std::hex >> start >> dash >> end >> permissions;
        if (dash == '-' && reinterpret_cast<std::uintptr_t>(address) - start < end - start) {
            found = {end - start, permissions, ""};
        } else if (found && line.starts_with("VmFlags:")) {
            found->flags = line;
            break;
        }
    }
    return found;
}

// Whatever was taken has been given back, wiped.
void expect_all_returned(const Watch &watch) {
    for (const auto &[take, give] : {std::pair("malloc", "free"), std::pair("mmap", "munmap")}) {
        const auto taken = watch.requests(take);
        const auto given = watch.requests(give);
        ASSERT_EQ(given.size(), taken.size()) << give;
        for (std::size_t i = 0; i < taken.size(); i++) {
            EXPECT_EQ(given[i].address, taken[i].address) << give;
            EXPECT_EQ(given[i].size, taken[i].size) << give;
            EXPECT_TRUE(given[i].zeroed) << give;
        }
    }
}

const Job &job() {
    static const Job job = {.key = from_hex("0123456789abcdeffedcba98765432100011223344556677")};
    return job;
}

bool works(const Key &key) {
    const Bytes data(3 * kBlock, 7);
    Bytes out(data.size());
    return moray_ecb_encrypt(key.get(), out.data(), data.data(), data.size()) == MORAY_OK &&
           out == reference::result(job(), data) &&
           moray_ecb_decrypt(key.get(), out.data(), out.data(), out.size()) == MORAY_OK &&
           out == data;
}

using CompiledCode = KernelTest;
ON_KERNELS(CompiledCode, only(lone_kernels(), [](const Subject &one) { return one.compiles(); }));

TEST_P(CompiledCode, HoldsEachRoundsSubkeys) {
    const Key key = make_key(subject(), job().key);
    const Key full = make_key(MORAY_TWOFISH, job().key, MORAY_KEYING_FULL);
    const auto *schedule = static_cast<const twofish_schedule *>(moray_plain_schedule(full.get()));
    for (std::size_t i = kWhiteningSubkeys; i < TWOFISH_SUBKEYS; i++) {
        EXPECT_NE(memmem(schedule_of(key).code, MORAY_CODE_SIZE, &schedule->subkeys[i], 4), nullptr)
            << i;
    }
}

TEST_P(CompiledCode, IsTheOnlyPlaceThatHoldsThem) {
    const Key key = make_key(subject(), job().key);
    EXPECT_TRUE(std::ranges::all_of(schedule_of(key).full.subkeys, std::logical_not()));
    EXPECT_TRUE(works(key));
}

TEST_P(CompiledCode, IsWhatRuns) {
    constexpr std::ptrdiff_t kLookUpsPerBlock = 128;
    const Key key = make_key(subject(), job().key);
    const auto code = reinterpret_cast<std::uintptr_t>(schedule_of(key).code);
    for (const Job &kind : std::span(every_kind()).first(4)) {  // ECB and CBC
        Block iv{};
        Block block{};
        const CodePath path(
            [&] { call(kind, key.get(), nullptr, iv.data(), block.data(), block.data(), kBlock); });
        const auto in_code = [&](std::uintptr_t at) { return at - code < MORAY_CODE_SIZE; };
        EXPECT_GT(std::ranges::count_if(path.addresses, in_code), kLookUpsPerBlock) << kind;
    }
}

TEST_P(CompiledCode, IsPrivateToEachKey) {
    const Key key = make_key(subject(), job().key);
    Key other = make_key(subject(), random_bytes(32));
    EXPECT_NE(schedule_of(key).code, schedule_of(other).code);
    EXPECT_TRUE(works(key));
    other.reset();
    EXPECT_TRUE(works(key));
}

class CompiledKey : public testing::Test {
protected:
    void SetUp() override {
        if (moray_this_cpu().max_isa == MORAY_ISA_PORTABLE) {
            GTEST_SKIP() << "MORAY_MAX_ISA allows no compiled code";
        }
    }

    static Key make() { return make_key(MORAY_TWOFISH, job().key, MORAY_KEYING_COMPILED); }

    static moray_status refusal() {
        moray_key *key = nullptr;
        const moray_status status = moray_key_new(&key, MORAY_TWOFISH, job().key.data(),
                                                  job().key.size(), MORAY_KEYING_COMPILED);
        return key == nullptr ? status : MORAY_OK;
    }

    static bool other_options_work() {
        return std::ranges::all_of(kKeyings, [](unsigned keying) {
            return keying == MORAY_KEYING_COMPILED ||
                   works(make_key(MORAY_TWOFISH, job().key, keying));
        });
    }
};

TEST_F(CompiledKey, IsNeverWritableAndExecutableAtOnce) {
    const Watch watch;
    Key key = make();
    const auto *code = static_cast<const char *>(schedule_of(key).code);
    EXPECT_EQ(mapping_at(code).value().permissions, "r-xp");
    EXPECT_EQ(mapping_at(code + MORAY_CODE_SIZE - 1).value().permissions, "r-xp");
    key.reset();
    for (const char *function : {"mmap", "mprotect"}) {
        ASSERT_FALSE(watch.requests(function).empty());
        for (const Watch::Request &request : watch.requests(function)) {
            EXPECT_FALSE(request.argument & PROT_WRITE && request.argument & PROT_EXEC) << function;
        }
    }
}

TEST_F(CompiledKey, StaysOutOfCoreDumpsFromBeforeItIsWritten) {
    const Watch watch;
    const Key key = make();
    const auto *code = static_cast<const char *>(schedule_of(key).code);
    for (const char *address : {code, code + MORAY_CODE_SIZE - 1}) {
        EXPECT_NE(mapping_at(address).value().flags.find(" dd"), std::string::npos);
    }
    ASSERT_EQ(watch.requests("madvise").size(), 1U);
    EXPECT_TRUE(watch.requests("madvise")[0].zeroed);
}

// If it did, freeing one would split a mapping, which fails in a process that has too many.
TEST_F(CompiledKey, NeverSharesAMappingWithItsNeighbours) {
    std::vector<Key> keys;
    std::generate_n(std::back_inserter(keys), 20, make);
    for (const Key &key : keys) {
        EXPECT_EQ(mapping_at(schedule_of(key).code).value().size, std::size_t{MORAY_CODE_SIZE});
    }
}

TEST_F(CompiledKey, IsWipedAndUnmappedByFree) {
    const Watch watch;
    Key key = make();
    const void *code = schedule_of(key).code;
    key.reset();
    EXPECT_FALSE(mapping_at(code));
    expect_all_returned(watch);
}

TEST_F(CompiledKey, IsWipedAndUnmappedByWipeAndOnlyOnce) {
    const Watch watch;
    Key key = make();
    const void *code = schedule_of(key).code;
    moray_key_wipe(key.get());
    EXPECT_FALSE(mapping_at(code));
    EXPECT_FALSE(works(key));
    moray_key_wipe(key.get());
    key.reset();
    expect_all_returned(watch);
}

// The header forbids the copy, but a host that makes one must not lose the original's code.
TEST_F(CompiledKey, SurvivesTheWipingOfACopy) {
    const Key key = make();
    Bytes copy(key->size);
    std::memcpy(copy.data(), key.get(), copy.size());
    moray_key_wipe(reinterpret_cast<moray_key *>(copy.data()));
    EXPECT_EQ(copy, Bytes(copy.size()));
    EXPECT_TRUE(works(key));
}

TEST_F(CompiledKey, WorksAfterForkWhicheverProcessFreesItFirst) {
    for (const bool parent_first : {false, true}) {
        Key key = make();
        std::array<int, 2> gate{};
        ASSERT_EQ(pipe(gate.data()), 0);
        const pid_t child = fork();
        ASSERT_NE(child, -1);
        if (child == 0) {
            close(gate[1]);
            char nothing = 0;
            const bool good = read(gate[0], &nothing, 1) == 0 && works(key);
            key.reset();
            _exit(good && works(make()) ? 0 : 1);
        }
        if (parent_first) {
            key.reset();
        }
        close(gate[0]);
        close(gate[1]);  // lets the child go on
        int status = -1;
        ASSERT_EQ(waitpid(child, &status, 0), child);
        EXPECT_EQ(status, 0) << "parent first: " << parent_first;
        EXPECT_TRUE(parent_first || works(key));
    }
}

TEST_F(CompiledKey, ARefusedCallGivesItsErrorAndLeavesNothing) {
    for (const char *function : {"mmap", "madvise", "mprotect"}) {
        for (const int error : {EACCES, EPERM, ENOMEM, EAGAIN}) {
            SCOPED_TRACE(std::string(function) + ": " + std::strerror(error));
            const Watch watch(function, error);
            EXPECT_EQ(refusal(), error == ENOMEM || error == EAGAIN
                                     ? MORAY_ERROR_OUT_OF_MEMORY
                                     : MORAY_ERROR_NO_EXECUTABLE_MEMORY);
            expect_all_returned(watch);
            EXPECT_TRUE(other_options_work());
        }
    }
}

TEST_F(CompiledKey, ASystemThatForbidsNewCodeGetsTheErrorThatSaysSo) {
    if (prctl(kGetMdwe, 0UL, 0UL, 0UL, 0UL) < 0) {
        GTEST_SKIP() << "left out: a real refusal, which needs Linux 6.3's PR_SET_MDWE";
    }
    const auto in_child = [] {
        Key earlier = make();
        const bool good = prctl(kSetMdwe, kRefuseExecGain, 0UL, 0UL, 0UL) == 0 &&
                          refusal() == MORAY_ERROR_NO_EXECUTABLE_MEMORY && other_options_work() &&
                          works(earlier);
        const Watch watch;
        earlier.reset();
        _exit(good && watch.requests("munmap").at(0).zeroed ? 0 : 1);
    };
    EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), "");
}

TEST_F(CompiledKey, CappedToPortableNeedsNoCode) {
    const Watch watch("mmap", EACCES);
    EXPECT_TRUE(works(
        make_key(MORAY_TWOFISH, job().key, MORAY_KEYING_COMPILED | cap_flag(MORAY_ISA_PORTABLE))));
}

}  // namespace
