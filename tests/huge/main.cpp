// One call of more than 4 GiB down each path of each mode, on a fused ladder of each cipher and on
// one that goes in chunks. Ciphertext is compared with the reference in windows, one of them across
// the 2^32nd byte, and then all of it must decrypt to the plaintext.
#include <algorithm>
#include <cstring>

#include "fuzz/verdict.h"
#include "reference/reference.h"
#include "support/subject.h"

namespace {

constexpr std::size_t kSector = 4096;
constexpr std::size_t kWindow = 2 * kSector;
constexpr std::uint64_t kFourGiB = std::uint64_t{1} << 32;
constexpr std::uint64_t kStride = kFourGiB / 16;
constexpr std::uint64_t kLength = kFourGiB + 5 * kSector;

// Each word holds its own offset, so no two places are alike.
void fill(Data data, std::uint64_t offset) {
    for (std::size_t at = 0; at < data.size(); at += sizeof offset, offset += sizeof offset) {
        std::memcpy(&data[at], &offset, sizeof offset);
    }
}

Bytes plaintext(std::uint64_t offset) {
    Bytes window(kWindow);
    fill(window, offset);
    return window;
}

// As a call that began at `offset` would have it. The first IV is zero.
Job job_from(Job job, Data ciphertext, std::uint64_t offset) {
    job.first_tweak = offset / kSector;
    if (job.mode == Mode::kCtr) {
        const std::uint64_t counter = __builtin_bswap64(offset / kBlock);
        std::memcpy(&job.iv[8], &counter, sizeof counter);
    } else if (job.mode != Mode::kXtsSectors && job.mode != Mode::kEcb) {
        job.mode = Mode::kCbc;
        if (offset > 0) {
            std::copy_n(&ciphertext[offset - kBlock], kBlock, job.iv.begin());
        }
    }
    return job;
}

void check_ciphertext(const Job &job, Data data) {
    std::vector<std::uint64_t> offsets = {0, kLength - kWindow};
    for (std::uint64_t offset = kStride; offset <= kFourGiB; offset += kStride) {
        offsets.push_back(offset - kSector);
    }
    for (const std::uint64_t offset : offsets) {
        const Bytes expected = reference::result(job_from(job, data, offset), plaintext(offset));
        require(std::ranges::equal(expected, data.subspan(offset, kWindow)),
                "wrong ciphertext after byte " + std::to_string(offset));
    }
}

void check_plaintext(Data data) {
    Bytes expected(kSector);
    for (std::size_t offset = 0; offset < data.size(); offset += kSector) {
        fill(expected, offset);
        require(std::memcmp(expected.data(), &data[offset], kSector) == 0,
                "wrong plaintext after byte " + std::to_string(offset));
    }
}

void there_and_back(moray_cipher cipher, unsigned flags, Mode mode, Data data) {
    Job job = {.cipher = cipher, .mode = mode, .key = Bytes(32, 1), .sector_size = kSector};
    job.tweak_key = Bytes(32, 2);
    const Key key = make_key(cipher, job.key, flags);
    // With the same bytes in both keys, the MAC is the last block of ciphertext.
    const Key second = make_key(cipher, job.xts() ? job.tweak_key : job.key, flags);
    Block last{};
    for (const bool decrypt : {false, true}) {
        Block iv{};
        Block mac{};
        job.decrypt = decrypt;
        std::uint8_t *bytes = data.data();
        require_success(
            mode == Mode::kCbcAndMac
                ? cbc_and_mac(decrypt)(key.get(), second.get(), iv.data(), mac.data(), bytes, bytes,
                                       data.size())
                : call(job, key.get(), second.get(), iv.data(), bytes, bytes, data.size()));
        if (!decrypt) {
            check_ciphertext(job, data);
            std::ranges::copy(tag_of(data), last.begin());
        }
        const bool chained = mode == Mode::kCbc || mode == Mode::kCbcAndMac;
        require(iv == (chained ? last : job_from(job, data, kLength).iv), "wrong IV or counter");
        require(mode != Mode::kCbcAndMac || mac == last, "wrong MAC");
    }
    check_plaintext(data);
}

// Only the last byte of the second string differs from the rest.
void compare_tags(Data data) {
    std::ranges::fill(data, 0);
    require_success(moray_verify_tag(data.data(), &data[1], data.size() - 1));
    data.back() = 1;
    require(moray_verify_tag(data.data(), &data[1], data.size() - 1) == MORAY_ERROR_WRONG_TAG,
            "a difference in the last byte went unseen");
}

}  // namespace

int main() {
    Bytes data(kLength);
    fill(data, 0);
    using Keying = std::pair<moray_cipher, unsigned>;
    for (const auto &[cipher, flags] : {Keying(MORAY_SERPENT, 0), Keying(MORAY_TWOFISH, 0),
                                        Keying(MORAY_TWOFISH, MORAY_KEYING_COMPILED)}) {
        for (const auto &[mode, name] : {std::pair(Mode::kCtr, "CTR"),
                                         {Mode::kEcb, "ECB"},
                                         {Mode::kXtsSectors, "XTS sectors"},
                                         {Mode::kCbc, "CBC"},
                                         {Mode::kCbcAndMac, "CBC with MAC"}}) {
            there_and_back(cipher, flags, mode, data);
            (void)std::fprintf(stderr, "%s, %s: right\n",
                               default_subject(cipher, flags).name.c_str(), name);
        }
    }
    compare_tags(data);
    (void)std::fputs("tags: right\n", stderr);
}
