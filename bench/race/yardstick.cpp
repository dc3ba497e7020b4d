// What a cipher with instructions of its own does on the same CPU.
#include "rows.h"

#ifdef HAVE_openssl
#include <openssl/evp.h>

#include <stdexcept>

namespace {

void check(int result) {
    if (result != 1) {
        throw std::runtime_error("OpenSSL refuses AES-256-XTS");
    }
}

Operation aes_xts() {
    const std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    const Bytes keys = seeded_bytes(64, 1);
    check(EVP_EncryptInit_ex(context.get(), EVP_aes_256_xts(), nullptr, keys.data(), nullptr));
    return [context, job = Job{.mode = Mode::kXtsSectors, .sector_size = 4096}](Data data) {
        job.each_unit(data, [&](const Block &tweak, Data unit) {
            int len = static_cast<int>(unit.size());
            check(EVP_EncryptInit_ex(context.get(), nullptr, nullptr, nullptr, tweak.data()));
            check(EVP_EncryptUpdate(context.get(), unit.data(), &len, unit.data(), len));
        });
    };
}

}  // namespace

std::vector<Race> yardsticks() {
    return {{"aes-256/xts-4096-encrypt",
             "openssl-" + std::string(OpenSSL_version(OPENSSL_VERSION_STRING)),
             [] { return seeded_bytes(kBulkBytes, 0); },
             kBulkBytes,
             {{"OpenSSL", aes_xts}}}};
}
#else
std::vector<Race> yardsticks() { return {}; }
#endif
