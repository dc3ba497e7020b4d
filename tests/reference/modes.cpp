// ECB, CBC, CFB, OFB and CTR of NIST SP 800-38A, XTS of IEEE 1619, and raw CBC-MAC.
#include <algorithm>

#include "blocks.h"
#include "reference.h"

namespace reference {
namespace {

void xts_unit(const Permutation &crypt, bool decrypt, Block mask, Data data) {
    const auto step = [&](std::size_t at, const Block &with) {
        put(data, at, crypt(get(data, at) ^ with) ^ with);
    };
    for (std::size_t at = 0; at < data.size(); at += kBlock, mask = times_x(mask)) {
        const std::size_t after = data.size() - at - kBlock;
        if (after > 0 && after < kBlock) {
            step(at, decrypt ? times_x(mask) : mask);
            std::swap_ranges(&data[at], &data[at + after], &data[at + kBlock]);
            step(at, decrypt ? mask : times_x(mask));
            return;
        }
        step(at, mask);
    }
}

void cfb8(const Permutation &encrypt, bool decrypt, Block &iv, Data data) {
    for (std::uint8_t &byte : data) {
        const std::uint8_t in = byte;
        byte ^= encrypt(iv)[0];
        std::shift_left(iv.begin(), iv.end(), 1);
        iv.back() = decrypt ? in : byte;
    }
}

}  // namespace

Bytes run(Job &job, Bytes data) {
    if (job.tagged()) {
        run_tagged(job, data);
        return data;
    }
    const Cipher &cipher = remembering(job.cipher, job.key);
    const Permutation &crypt = job.decrypt ? cipher.decrypt : cipher.encrypt;
    if (job.xts()) {
        const Cipher &tweak_cipher = remembering(job.cipher, job.tweak_key);
        job.each_unit(data, [&](const Block &tweak, Data unit) {
            xts_unit(crypt, job.decrypt, tweak_cipher.encrypt(tweak), unit);
        });
        return data;
    }
    if (job.mode == Mode::kCfb8) {
        cfb8(cipher.encrypt, job.decrypt, job.iv, data);
        return data;
    }
    for (std::size_t at = 0; at < data.size(); at += kBlock) {
        const Block in = get(data, at);
        if (job.mode == Mode::kCtr) {
            put(data, at, in ^ cipher.encrypt(job.iv));
            increment(job.iv);
        } else if (job.mode == Mode::kOfb) {
            job.iv = cipher.encrypt(job.iv);
            put(data, at, in ^ job.iv);
        } else if (job.mode == Mode::kCfb) {
            put(data, at, in ^ cipher.encrypt(job.iv));
            job.iv = job.decrypt ? in : get(data, at);
        } else if (job.mode == Mode::kCbc && job.decrypt) {
            put(data, at, crypt(in) ^ job.iv);
            job.iv = in;
        } else if (job.mode == Mode::kCbc) {
            job.iv = crypt(in ^ job.iv);
            put(data, at, job.iv);
        } else {
            put(data, at, crypt(in));
        }
    }
    return data;
}

Block cbc_mac(moray_cipher cipher, const Bytes &key, Block mac, Bytes message) {
    const Permutation &encrypt = remembering(cipher, key).encrypt;
    for (std::size_t at = 0; at < message.size(); at += kBlock) {
        mac = encrypt(mac ^ get(message, at));
    }
    return mac;
}

}  // namespace reference
