#include "support/trace.h"

#include <ucontext.h>

#include <csignal>
#include <stdexcept>

namespace {

#ifdef __x86_64__
constexpr int kInstructionPointer = REG_RIP;
#else
constexpr int kInstructionPointer = REG_EIP;
#endif
constexpr greg_t kTrapFlag = 1 << 8;
constexpr std::size_t kMostSteps = 1 << 20;

std::vector<std::uintptr_t> *steps;
volatile std::sig_atomic_t stepping;

// With the trap flag set in the code that it returns to, this runs again after one instruction.
void on_trap(int /*signal*/, siginfo_t * /*info*/, void *context) {
    greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
    registers[REG_EFL] &= ~kTrapFlag;
    if (stepping && steps->size() < kMostSteps) {
        steps->push_back(registers[kInstructionPointer]);
        registers[REG_EFL] |= kTrapFlag;
    }
}

}  // namespace

Trace::Trace(const std::function<void()> &work) {
    addresses.reserve(kMostSteps);  // the handler must not allocate
    steps = &addresses;
    struct sigaction action {};
    struct sigaction previous {};
    action.sa_sigaction = on_trap;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGTRAP, &action, &previous);
    stepping = 1;
    __asm__ volatile("int3" ::: "memory");
    work();
    stepping = 0;
    sigaction(SIGTRAP, &previous, nullptr);
    if (addresses.size() == kMostSteps) {
        throw std::length_error("too much work to trace");
    }
}
