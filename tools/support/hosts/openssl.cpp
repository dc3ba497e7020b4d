// OpenSSL's EVP calls, over the provider that was built beside this program.
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include <filesystem>
#include <map>
#include <memory>

#include "host.h"

namespace {

void check(bool done) {
    if (!done) {
        const char *reason = ERR_reason_error_string(ERR_get_error());
        throw std::runtime_error(std::string("OpenSSL: ") +
                                 (reason ? reason : "it gave no reason"));
    }
}

const char *name_of(Mode mode) {
    static const std::map<Mode, const char *> names = {{Mode::kEcb, "ecb"}, {Mode::kCbc, "cbc"},
                                                       {Mode::kCtr, "ctr"}, {Mode::kCfb, "cfb"},
                                                       {Mode::kXts, "xts"}, {Mode::kGcm, "gcm"}};
    return names.at(mode);
}

std::shared_ptr<EVP_CIPHER_CTX> keyed(const Job &job) {
    // A private context reads no configuration. It is also what the cryptsetup preload answers.
    static OSSL_LIB_CTX *const library = OSSL_LIB_CTX_new();
    static const OSSL_PROVIDER *provider =
        OSSL_PROVIDER_load(library, std::filesystem::read_symlink("/proc/self/exe")
                                        .replace_filename("ossl-modules/moray.so")
                                        .c_str());
    check(provider);
    const std::string name = std::string(job.cipher == MORAY_TWOFISH ? "twofish-" : "serpent-") +
                             std::to_string(8 * job.key.size()) + "-" + name_of(job.mode);
    const std::shared_ptr<EVP_CIPHER> cipher(EVP_CIPHER_fetch(library, name.c_str(), nullptr),
                                             EVP_CIPHER_free);
    std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    check(EVP_CipherInit_ex2(context.get(), cipher.get(), job.joined_keys().data(), job.iv.data(),
                             !job.decrypt, nullptr) &&
          EVP_CIPHER_CTX_set_padding(context.get(), 0));
    return context;
}

Operation with_moray(const Job &job) {
    return [job, owner = keyed(job)](Data data) {
        EVP_CIPHER_CTX *context = owner.get();
        const Data message = job.aead() ? message_of(data) : data;
        int written = 0;
        if (job.xts() || job.aead()) {
            check(EVP_CipherInit_ex2(context, nullptr, nullptr,
                                     job.aead() ? job.nonce.data() : job.iv.data(), -1, nullptr));
        }
        check(EVP_CipherUpdate(context, message.data(), &written, message.data(),
                               static_cast<int>(message.size())));
        if (job.aead()) {
            check(EVP_CipherFinal_ex(context, nullptr, &written) &&
                  EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, kBlock, tag_of(data).data()));
        }
    };
}

const Host kOpenssl(std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING), nullptr,
                    with_moray);

}  // namespace
