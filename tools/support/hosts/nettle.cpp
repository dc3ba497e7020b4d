// Nettle, with the descriptors and modes of moray_nettle.h, and with those of the preload.
#include <dlfcn.h>
#include <nettle/cbc.h>
#include <nettle/cfb.h>
#include <nettle/ctr.h>
#include <nettle/gcm.h>
#include <nettle/version.h>
#include <nettle/xts.h>

#include "adapters/nettle/moray_nettle.h"
#include "host.h"

namespace {

using Context = std::vector<std::uint32_t>;

struct Modes {
    decltype(cbc_encrypt) *encrypt_cbc, *decrypt_cbc, *ctr, *decrypt_cfb;
    decltype(xts_encrypt_message) *encrypt_xts;
    decltype(xts_decrypt_message) *decrypt_xts;
};

Context keyed(const nettle_cipher &cipher, const Bytes &key) {
    Context context(cipher.context_size / sizeof(std::uint32_t));
    cipher.set_encrypt_key(context.data(), key.data());
    return context;
}

Operation chained(decltype(cbc_encrypt) *mode, nettle_cipher_func *crypt, const Context &context,
                  Block iv) {
    return [=](Data data) mutable {
        mode(context.data(), crypt, kBlock, iv.data(), data.size(), data.data(), data.data());
    };
}

Operation gcm(nettle_cipher_func *encrypt, const Context &context, const Bytes &nonce) {
    gcm_key hash_key;
    gcm_set_key(&hash_key, context.data(), encrypt);
    return [=](Data data) {
        gcm_ctx message;
        gcm_set_iv(&message, &hash_key, nonce.size(), nonce.data());
        gcm_encrypt(&message, &hash_key, context.data(), encrypt, message_of(data).size(),
                    data.data(), data.data());
#if NETTLE_VERSION_MAJOR < 4
        gcm_digest(&message, &hash_key, context.data(), encrypt, kBlock, tag_of(data).data());
#else
        gcm_digest(&message, &hash_key, context.data(), encrypt, tag_of(data).data());
#endif
    };
}

Operation prepare(const Modes &modes, const nettle_cipher &cipher, const Job &job) {
    const Context context = keyed(cipher, job.key);
    nettle_cipher_func *encrypt = cipher.encrypt;
    nettle_cipher_func *crypt = job.decrypt ? cipher.decrypt : encrypt;
    switch (job.mode) {
        case Mode::kEcb:
            return [=](Data data) { crypt(context.data(), data.size(), data.data(), data.data()); };
        case Mode::kCbc:
            return chained(job.decrypt ? modes.decrypt_cbc : modes.encrypt_cbc, crypt, context,
                           job.iv);
        case Mode::kCtr:
            return chained(modes.ctr, encrypt, context, job.iv);
        case Mode::kCfb:  // only decryption is timed
            return chained(modes.decrypt_cfb, encrypt, context, job.iv);
        case Mode::kGcm:
            return gcm(encrypt, context, job.nonce);
        default:
            return [=, second = keyed(cipher, job.tweak_key)](Data data) {
                if (job.decrypt) {
                    modes.decrypt_xts(context.data(), second.data(), crypt, encrypt, job.iv.data(),
                                      data.size(), data.data(), data.data());
                } else {
                    modes.encrypt_xts(context.data(), second.data(), encrypt, job.iv.data(),
                                      data.size(), data.data(), data.data());
                }
            };
    }
}

Operation own(const Job &job) {
    return prepare({cbc_encrypt, cbc_decrypt, ctr_crypt, cfb_decrypt, xts_encrypt_message,
                    xts_decrypt_message},
                   job.cipher == MORAY_TWOFISH ? nettle_twofish256 : nettle_serpent256, job);
}

Operation linked(const Job &job) {
    return prepare({moray_nettle_cbc_encrypt, moray_nettle_cbc_decrypt, moray_nettle_ctr_crypt,
                    moray_nettle_cfb_decrypt, moray_nettle_xts_encrypt_message,
                    moray_nettle_xts_decrypt_message},
                   job.cipher == MORAY_TWOFISH ? moray_nettle_twofish256 : moray_nettle_serpent256,
                   job);
}

// RTLD_DEEPBIND puts the library's symbols before Nettle's, as a preload would, but only for
// itself.
template <typename Symbol>
Symbol *from_preload(const std::string &name) {
    static void *const library = dlopen("libmoray-nettle-preload.so", RTLD_NOW | RTLD_DEEPBIND);
    void *symbol = library ? dlvsym(library, ("nettle_" + name).c_str(), HOST_VERSION) : nullptr;
    if (!symbol) {
        throw std::runtime_error(dlerror());
    }
    return reinterpret_cast<Symbol *>(symbol);
}

Operation preloaded(const Job &job) {
    using Chained = decltype(cbc_encrypt);
    return prepare(
        {from_preload<Chained>("cbc_encrypt"), from_preload<Chained>("cbc_decrypt"),
         from_preload<Chained>("ctr_crypt"), from_preload<Chained>("cfb_decrypt"),
         from_preload<decltype(xts_encrypt_message)>("xts_encrypt_message"),
         from_preload<decltype(xts_decrypt_message)>("xts_decrypt_message")},
        *from_preload<nettle_cipher>(job.cipher == MORAY_TWOFISH ? "twofish256" : "serpent256"),
        job);
}

const std::string kName = "Nettle " + std::to_string(nettle_version_major()) + "." +
                          std::to_string(nettle_version_minor());
const Host kLinked(kName + ", linked", own, linked);
const Host kPreloaded(kName + ", preloaded", own, preloaded);

}  // namespace
