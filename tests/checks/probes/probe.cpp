#include "checks/probes/probe.h"

#include <csetjmp>
#include <csignal>
#include <cstring>
#include <optional>

#include "checks/probes/trace.h"
#include "support/stepping.h"

// As probe.asm lays it out.
struct ProbeState {
    Registers before;
    Registers after;
    Registers host;
    Word entry;
    Word components;
};

extern "C" {
ProbeState probe_state;
void probe_call();
}

namespace {

constexpr std::size_t kCallersWords = 64;
constexpr Word kArithmeticFlags = 0x8d5;
constexpr std::uint16_t kX87Control = 0x37f;
constexpr std::uint32_t kMxcsr = 0x1f80;
constexpr std::uint16_t kX87TowardZero = 0xc00;
constexpr std::uint32_t kMxcsrTowardZero = 0x6000;

alignas(64) std::array<Word, sizeof(Outcome::Stack) / sizeof(Word)> stack;

sigjmp_buf *recovery;

void on_fault(int signal) {
    if (recovery) {
        siglongjmp(*recovery, 1);
    }
    (void)std::signal(signal, SIG_DFL);  // the instruction faults again
}

// On a stack of their own, handlers neither trust the stack pointer nor write below it.
void catch_faults() {
    static std::array<std::uint8_t, 1 << 17> handlers_stack;
    const stack_t alternate = {handlers_stack.data(), 0, handlers_stack.size()};
    sigaltstack(&alternate, nullptr);
    struct sigaction action {};
    action.sa_handler = on_fault;
    action.sa_flags = SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) {
        sigaction(signal, &action, nullptr);
    }
}

template <typename Array>
void fill_words(Array &&words, std::uint64_t seed) {
    fill_with_noise({reinterpret_cast<std::uint8_t *>(words.data()), words.size() * sizeof(Word)},
                    seed);
}

Registers junk_registers(Junk junk) {
    const bool other = junk == Junk::kOther;
    Registers registers{};
    std::uint64_t seed = other ? 1000 : 100;
    fill_words(registers.general, seed);
    registers.flags = other ? kArithmeticFlags : 0;  // those to flip

    Extended &extended = registers.extended;
    extended.x87_control = kX87Control | (other ? kX87TowardZero : 0);
    extended.mxcsr = kMxcsr | (other ? kMxcsrTowardZero : 0);
    extended.components_in_use =
        extended_components() & ~(junk == Junk::kWithCleanUppers ? kUpperComponents : 0);
    for (const DataRegister &one : data_registers()) {
        seed += 2;
        if (!one.upper || junk != Junk::kWithCleanUppers) {
            fill_with_noise(one.in(registers), seed);
        }
    }
    return registers;
}

// Returns the first word of the stack that the callee may not write.
std::size_t pass_arguments(const Call &call, Junk junk) {
    static const std::array starts = {junk_registers(Junk::kSome), junk_registers(Junk::kOther),
                                      junk_registers(Junk::kWithCleanUppers)};
    const auto variant = static_cast<std::size_t>(junk);
    Registers &registers = probe_state.before = starts.at(variant);

    // Each kind of junk also has its own place in a cache line.
    std::size_t next = stack.size() - kCallersWords - variant * 16 / sizeof(Word);
    std::memset(stack.data(), kStackPaint, sizeof stack);
    fill_words(std::span(stack).subspan(next), 50 + variant);
    registers.general[kSp] = reinterpret_cast<Word>(&stack[next]);

    const Convention &convention = call.convention();
    next += convention.home_slots;
    for (std::size_t n = 0; n < call.arguments.size(); n++) {
        Word &place = n < convention.arguments.size() ? registers.general[convention.arguments[n]]
                                                      : stack[next++];
        place = (place & call.arguments[n].undefined) | call.arguments[n].value;
    }
    return next;
}

// A caller that passes more words than the callee takes does no harm.
using NativeFunction = void(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);
#ifdef __x86_64__
using Win64Function = void __attribute__((ms_abi)) (Word, Word, Word, Word, Word, Word);
#endif

}  // namespace

bool crashes(const std::function<void()> &work) {
    [[maybe_unused]] static const bool caught = (catch_faults(), true);
    sigjmp_buf here;
    sigjmp_buf *const outer = recovery;
    recovery = &here;
    if (sigsetjmp(here, 0) != 0) {  // NOLINT(cert-err52-cpp): no exception leaves a handler
        recovery = outer;
        return true;
    }
    work();
    recovery = outer;
    return false;
}

const Outcome &probe(const Call &call, Secrets secrets, Junk junk, const Visitor &visit) {
    static Outcome outcome;
    arena.fill(secrets);
    call.prepare();
    const std::size_t callers = pass_arguments(call, junk);
    std::array<Word, 2 * kCallersWords> callers_words{};
    std::copy(stack.begin() + callers, stack.end(), callers_words.begin());
    probe_state.after = {};
    probe_state.entry = call.checked_entry();
    probe_state.components = extended_components();

    bool inside = false;
    std::optional<Breakpoint> breakpoint;
    const StepVisitor step = [&](mcontext_t &context) {
        if (breakpoint) {
            breakpoint.reset();
            context.gregs[kInstructionPointer]--;
        }
        const Word at = instruction_pointer(context);
        inside = at != probe_return && (inside || at == probe_state.entry);
        if (const Word end = inside ? visit(context) : 0) {
            breakpoint.emplace(end);
        }
        return !breakpoint && at != probe_return;
    };
    outcome.crashed = crashes([&] { visit ? single_step(probe_call, step) : probe_call(); });
    breakpoint.reset();

    call.finish();
    outcome.before = probe_state.before;
    outcome.after = probe_state.after;
    std::memcpy(outcome.stack.data(), stack.data(), sizeof stack);
    outcome.results = arena.results;
    outcome.callers_stack_changed =
        !std::equal(stack.begin() + callers, stack.end(), callers_words.begin());
    return outcome;
}

const Registers &registers_at_call() { return probe_state.before; }

std::size_t depth_of(const Outcome &outcome, std::size_t offset) {
    return outcome.before.general[kSp] - reinterpret_cast<Word>(stack.data()) - offset;
}

const Arena::Results &call_plainly(const Call &call, const Convention &convention) {
    std::array<Word, 10> w{};
    for (std::size_t n = 0; n < call.arguments.size(); n++) {
        w.at(n) = call.arguments[n].value;
    }
    arena.fill(Secrets::kRandom);
    call.prepare();
    if (&convention == &kNative) {
        std::bit_cast<NativeFunction *>(call.entry)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7],
                                                    w[8], w[9]);
    } else {
#ifdef __x86_64__
        reinterpret_cast<Win64Function *>(std::bit_cast<void *>(call.win64_entry))(
            w[0], w[1], w[2], w[3], w[4], w[5]);
#endif
    }
    call.finish();
    return arena.results;
}
