// Which code really runs.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

// Sees the registers before an instruction, from a signal handler. Returns whether to stop
// at the next one too. It also sees any int3 that the work runs into.
using StepVisitor = std::function<bool(mcontext_t &)>;

// Single-steps through the work, at some microseconds an instruction.
void single_step(const std::function<void()> &work, const StepVisitor &visit);

#ifdef __x86_64__
inline constexpr int kInstructionPointer = REG_RIP;
#else
inline constexpr int kInstructionPointer = REG_EIP;
#endif

inline std::uintptr_t instruction_pointer(const mcontext_t &context) {
    return context.gregs[kInstructionPointer];
}

struct CodePath {
    explicit CodePath(const std::function<void()> &work);

    template <typename Function>
    [[nodiscard]] bool enters(Function *function) const {
        return std::ranges::count(addresses, reinterpret_cast<std::uintptr_t>(function)) > 0;
    }

    std::vector<std::uintptr_t> addresses;  // of each instruction, in order
};
