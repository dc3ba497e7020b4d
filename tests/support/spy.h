// Which entry points the modes call. None of them runs, so it works for kernels that the CPU lacks.
#pragma once

#include "tools/support/subject.h"

// While one exists, every entry point in the cipher's registry only records its call.
class Spy {
public:
    struct Call {
        const moray_kernel *kernel;
        std::size_t blocks;
    };
    struct DualCall {
        const moray_dual_kernel *dual;
        bool in_batches;
        std::size_t blocks;
    };
    static inline std::vector<Call> calls;
    static inline std::vector<DualCall> dual_calls;
    static inline std::size_t fused_calls;  // of `calls`

    explicit Spy(const Subject &subject);
    ~Spy();
    Spy(const Spy &) = delete;
    Spy &operator=(const Spy &) = delete;

    // Forgets the calls so far, and does the job under keys that have the subject's kernels.
    moray_status run(const Job &job, std::size_t len);

private:
    std::span<moray_kernel> kernels_;
    std::span<moray_dual_kernel> duals_;
    std::vector<moray_kernel> real_kernels_;
    std::vector<moray_dual_kernel> real_duals_;
    std::array<std::vector<moray_key>, 2> keys_;  // each a header, and room for schedules
};
