// One call of more than 4 GiB down each path of each mode, on a fused ladder of each cipher and on
// one that goes in chunks. Ciphertext is compared with the reference in windows, one of them across
// the 2^32nd byte, and then all of it must decrypt to the plaintext. A tag depends on every byte,
// and the reference is too slow for that, so libgcrypt judges the modes that have one.
//
//     moray-huge [TEXT]    only the cases with that text in their names
#include <algorithm>
#include <cstring>

#include "reference/reference.h"
#include "support/verdict.h"
#include "tools/support/peers/peers.h"
#include "tools/support/subject.h"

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
        job.mode = job.mode == Mode::kCbcAndMac ? Mode::kCbc : job.mode;
        if (offset > 0) {
            const Bytes plain = job.mode == Mode::kOfb ? plaintext(offset - kBlock) : Bytes(kBlock);
            std::ranges::transform(ciphertext.subspan(offset - kBlock, kBlock), plain,
                                   job.iv.begin(), std::bit_xor());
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
    Block next_iv{};
    for (const bool decrypt : {false, true}) {
        Block iv{};
        Block mac{};
        job.decrypt = decrypt;
        std::uint8_t *bytes = data.data();
        require_success(
            call(job, key.get(), second.get(), iv.data(), bytes, bytes, data.size(), mac.data()));
        if (!decrypt) {
            check_ciphertext(job, data);
            next_iv = job_from(job, data, kLength).iv;
        }
        require(iv == next_iv, "wrong IV or counter");
        require(mode != Mode::kCbcAndMac || mac == next_iv, "wrong MAC");
    }
    check_plaintext(data);
}

// In place, with a short piece first so that the long one starts inside a block.
void seal_in_a_stream(const Job &job, const moray_key *key, moray_mode mode, Data data) {
    constexpr std::size_t kFirst = 5;
    const Data text = message_of(data);
    moray_stream stream;
    std::size_t first = 0;
    std::size_t second = 0;
    require_success(moray_stream_start(&stream, key, mode, MORAY_ENCRYPT, job.nonce.data(),
                                       job.nonce.size(), kBlock));
    require_success(moray_stream_update(&stream, text.data(), kFirst, &first, text.data(), kFirst));
    require_success(moray_stream_update(&stream, &text[first], text.size() - first, &second,
                                        &text[kFirst], text.size() - kFirst));
    require(first + second == text.size(), "a stream wrote the wrong length");
    require_success(moray_stream_finish(&stream, nullptr, 0, &first, tag_of(data).data(), kBlock));
}

// libgcrypt opens the one call's message, and the one call opens a stream's.
void seal_and_open(moray_cipher cipher, Mode mode, moray_mode stream_mode, Data data) {
    Job job = {.cipher = cipher, .mode = mode, .key = Bytes(32, 1), .nonce = Bytes(12, 2)};
    prepare(default_subject(cipher), job)(data);
    job.decrypt = true;
    peers::gcrypt().ways[0](job)(data);
    check_plaintext(message_of(data));
    seal_in_a_stream(job, make_key(cipher, job.key).get(), stream_mode, data);
    prepare(default_subject(cipher), job)(data);
    check_plaintext(message_of(data));
}

// Alone, and then in a list.
void authenticate(moray_cipher cipher, Data data) {
    const Job job = {.cipher = cipher, .mode = Mode::kCmac, .key = Bytes(32, 1)};
    peers::gcrypt().ways[0](job)(data);
    const Key key = make_key(cipher, job.key);
    const std::uint8_t *expected = tag_of(data).data();
    require_success(moray_cmac_verify(key.get(), expected, kBlock, data.data(), kLength));
    Block tag{};
    const moray_cmac_message message = {key.get(), tag.data(), kBlock, data.data(), kLength};
    require_success(moray_cmac_many(&message, 1));
    require_success(moray_verify_tag(tag.data(), expected, kBlock));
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

int main(int argc, char **argv) {
    Bytes data_and_tag(kLength + kBlock);
    const Data data = message_of(data_and_tag);
    fill(data, 0);
    std::size_t cases = 0;
    const auto check = [&](const std::string &name, const std::function<void()> &work) {
        if (argc < 2 || name.find(argv[1]) != std::string::npos) {
            work();
            (void)std::fprintf(stderr, "%s: right\n", name.c_str());
            cases++;
        }
    };
    using Keying = std::pair<moray_cipher, unsigned>;
    for (const Keying &keying : {Keying(MORAY_SERPENT, 0), Keying(MORAY_TWOFISH, 0),
                                 Keying(MORAY_TWOFISH, MORAY_KEYING_COMPILED)}) {
        const std::string kernel = default_subject(keying.first, keying.second).name + ", ";
        for (const auto &mode : {std::pair(Mode::kCtr, "CTR"),
                                 {Mode::kEcb, "ECB"},
                                 {Mode::kXtsSectors, "XTS sectors"},
                                 {Mode::kCbc, "CBC"},
                                 {Mode::kCbcAndMac, "CBC with MAC"},
                                 {Mode::kCfb, "CFB"},
                                 {Mode::kOfb, "OFB"}}) {
            check(kernel + mode.second,
                  [&] { there_and_back(keying.first, keying.second, mode.first, data); });
        }
    }
    for (const moray_cipher cipher : {MORAY_SERPENT, MORAY_TWOFISH}) {
        const std::string kernel = default_subject(cipher).name + ", ";
        const auto check_aead = [&](const char *name, Mode mode, moray_mode stream_mode) {
            check(kernel + name, [&] { seal_and_open(cipher, mode, stream_mode, data_and_tag); });
        };
        check_aead("GCM", Mode::kGcm, MORAY_MODE_GCM);
        check_aead("OCB", Mode::kOcb, MORAY_MODE_OCB);
        check_aead("EAX", Mode::kEax, MORAY_MODE_EAX);
        check(kernel + "CMAC", [&] { authenticate(cipher, data_and_tag); });
    }
    check("tags", [&] { compare_tags(data); });
    require(cases > 0, "no case has that text in its name");
}
