#include "support/spy.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

namespace {

constexpr std::size_t kMostRows = 64;
const moray_registry *spied_on;

// The registry is constant, and so lies in pages that the loader has protected.
template <typename Row>
std::span<Row> writable(const Row *rows, std::size_t count) {
    auto *start = reinterpret_cast<char *>(const_cast<Row *>(rows));
    const std::size_t skew = reinterpret_cast<std::uintptr_t>(start) % sysconf(_SC_PAGESIZE);
    if (count > kMostRows ||
        mprotect(start - skew, skew + count * sizeof(Row), PROT_READ | PROT_WRITE) != 0) {
        throw std::runtime_error("cannot spy on the registry");
    }
    return {const_cast<Row *>(rows), count};
}

template <std::size_t kRow, typename... Rest>
void record(const void *, std::uint8_t *, const std::uint8_t *, std::size_t blocks, Rest...) {
    Spy::calls.push_back({&spied_on->kernels[kRow], blocks});
    Spy::fused_calls += sizeof...(Rest);
}

template <std::size_t kRow, bool kInBatches>
void record_dual(const void *, std::uint8_t *, const std::uint8_t *, std::size_t blocks,
                 std::uint8_t *, const void *) {
    Spy::dual_calls.push_back({&spied_on->duals[kRow], kInBatches, blocks});
}

struct Recorders {
    moray_blocks_fn *blocks;
    moray_chained_fn *chained;
    moray_dual_fn *dual;
    moray_dual_fn *dual_batches;
};

template <std::size_t... kRows>
constexpr std::array<Recorders, kMostRows> list_recorders(std::index_sequence<kRows...>) {
    return {Recorders{record<kRows>, record<kRows, std::uint8_t *>, record_dual<kRows, false>,
                      record_dual<kRows, true>}...};
}
constexpr auto kRecorders = list_recorders(std::make_index_sequence<kMostRows>());

template <typename Function>
void replace(std::initializer_list<Function **> fields, Function *recorder) {
    for (Function **field : fields) {
        *field = *field ? recorder : nullptr;
    }
}

}  // namespace

Spy::Spy(const Subject &subject) {
    spied_on = moray_registry_of(subject.cipher());
    kernels_ = writable(spied_on->kernels, spied_on->kernel_count);
    duals_ = writable(spied_on->duals, spied_on->dual_count);
    real_kernels_.assign(kernels_.begin(), kernels_.end());
    real_duals_.assign(duals_.begin(), duals_.end());
    for (std::size_t row = 0; row < kernels_.size(); row++) {
        moray_kernel &kernel = kernels_[row];
        replace({kernel.ecb, kernel.ecb + 1}, kRecorders[row].blocks);
        replace({kernel.cbc, kernel.cbc + 1, &kernel.cfb_decrypt, &kernel.ctr, &kernel.ctr32,
                 kernel.ocb, kernel.ocb + 1, kernel.xts, kernel.xts + 1, kernel.xts_sectors,
                 kernel.xts_sectors + 1},
                kRecorders[row].chained);
    }
    for (std::size_t row = 0; row < duals_.size(); row++) {
        moray_dual_kernel &dual = duals_[row];
        replace({dual.cbc_and_mac, dual.cbc_and_mac + 1}, kRecorders[row].dual);
        replace({&dual.decrypt_batches, dual.ctr_and_mac, dual.ctr_and_mac + 1},
                kRecorders[row].dual_batches);
    }
    keys_.fill(std::vector(MORAY_KEY_MAX_SIZE / sizeof(moray_key),
                           moray_key{MORAY_KEY_OWNS, MORAY_KEY_MAX_SIZE, subject.ladder}));
}

Spy::~Spy() {
    std::ranges::copy(real_kernels_, kernels_.begin());
    std::ranges::copy(real_duals_, duals_.begin());
}

moray_status Spy::run(const Job &job, std::size_t len) {
    calls.clear();
    dual_calls.clear();
    fused_calls = 0;
    Bytes data(len);
    Block iv{};
    Block mac{};
    if (job.tagged()) {
        return call_tagged(job, {keys_[0].data(), iv.data(), 12, nullptr, 0, mac.data(), kBlock,
                                 data.data(), data.data(), len});
    }
    return call(job, keys_[0].data(), keys_[1].data(), iv.data(), data.data(), data.data(), len,
                mac.data());
}
