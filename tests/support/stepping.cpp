#include "support/stepping.h"

#include <csignal>
#include <stdexcept>

namespace {

constexpr greg_t kTrapFlag = 1 << 8;
constexpr std::size_t kMostSteps = 1 << 20;

const StepVisitor *volatile visitor;

// With the trap flag set in the code that it returns to, this runs again after one instruction.
void on_trap(int /*signal*/, siginfo_t * /*info*/, void *context) {
    mcontext_t &machine = static_cast<ucontext_t *>(context)->uc_mcontext;
    machine.gregs[REG_EFL] &= ~kTrapFlag;
    if (visitor && (*visitor)(machine)) {
        machine.gregs[REG_EFL] |= kTrapFlag;
    }
}

}  // namespace

void single_step(const std::function<void()> &work, const StepVisitor &visit) {
    struct sigaction action {};
    struct sigaction previous {};
    action.sa_sigaction = on_trap;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGTRAP, &action, &previous);
    visitor = &visit;
    __asm__ volatile("int3" ::: "memory");
    work();
    visitor = nullptr;
    sigaction(SIGTRAP, &previous, nullptr);
}

CodePath::CodePath(const std::function<void()> &work) {
    addresses.reserve(kMostSteps);  // the work may be inside malloc
    single_step(work, [&](const mcontext_t &context) {
        addresses.push_back(instruction_pointer(context));
        return addresses.size() < kMostSteps;
    });
    if (addresses.size() == kMostSteps) {
        throw std::length_error("too much work to step through");
    }
}
