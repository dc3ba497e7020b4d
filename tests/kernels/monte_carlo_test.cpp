// The AES submissions' Monte Carlo files. Each record is 10,000 chained blocks, and stands alone.
#include <algorithm>

#include "support/fixtures.h"
#include "support/reversed.h"
#include "support/vectors.h"

namespace {

constexpr int kBlocksPerRecord = 10000;
constexpr std::size_t kRecordsPerFile = 1200;  // 400 for each key length
constexpr std::size_t kSampleStride = 401;     // one record of each key length

class MonteCarlo : public KernelTest {
protected:
    // Serpent's files have the submission's byte order, which is that of MORAY_SERPENT_REVERSED.
    static Bytes field(const Record &record, const char *name) {
        Bytes bytes = from_hex(record.fields.at(name));
        if (subject().cipher() == MORAY_SERPENT) {
            std::reverse(bytes.begin(), bytes.end());
        }
        return bytes;
    }

    static void check_record(const Record &record, const Job &kind) {
        const Key key = make_key(subject(), field(record, "KEY"));
        Bytes iv = kind.mode == Mode::kCbc ? field(record, "IV") : Bytes();
        Bytes in = field(record, kind.decrypt ? "CT" : "PT");
        Bytes out(kBlock);
        Bytes old_iv;
        for (int block = 0; block < kBlocksPerRecord; block++) {
            old_iv = iv;
            ASSERT_EQ(call(kind, key.get(), nullptr, iv.data(), out.data(), in.data(), kBlock),
                      MORAY_OK);
            in = kind.mode == Mode::kCbc && !kind.decrypt ? old_iv : out;
        }
        EXPECT_EQ(out, field(record, kind.decrypt ? "PT" : "CT")) << record.place;
    }

    static void check_file(const char *name, const Job &kind) {
        REQUIRE_VECTORS();
        const char *cipher = subject().cipher() == MORAY_TWOFISH ? "twofish" : "serpent";
        const auto records = read_submission(vectors_folder() / "monte-carlo" / cipher / name);
        ASSERT_EQ(records.size(), kRecordsPerFile);
        const std::size_t stride = testing_in_full() ? 1 : kSampleStride;
        for (std::size_t i = 0; i < records.size() && !HasFailure(); i += stride) {
            check_record(records[i], kind);
        }
    }
};
// With one block a call, a ladder would only repeat its last kernel, and a wide kernel pads each.
ON_KERNELS(MonteCarlo, only(lone_kernels(), [](const Subject &one) {
               return one.widest().batch == 1 || testing_in_full();
           }));
ON_KERNELS_AS(Reversed, MonteCarlo, reversed({default_subject(MORAY_SERPENT)}));

TEST_P(MonteCarlo, EcbEncrypt) { check_file("ecb_e_m.txt", {.mode = Mode::kEcb}); }
TEST_P(MonteCarlo, EcbDecrypt) { check_file("ecb_d_m.txt", {.mode = Mode::kEcb, .decrypt = true}); }
TEST_P(MonteCarlo, CbcEncrypt) { check_file("cbc_e_m.txt", {.mode = Mode::kCbc}); }
TEST_P(MonteCarlo, CbcDecrypt) { check_file("cbc_d_m.txt", {.mode = Mode::kCbc, .decrypt = true}); }

}  // namespace
