// Makes a call on a stack of its own, with every register chosen, and keeps all that it leaves.
#pragma once

#include "checks/probes/call.h"

// What fills the registers that carry no argument.
enum class Junk { kSome, kOther, kWithCleanUppers };

inline constexpr std::uint8_t kStackPaint = 0xa7;

struct Outcome {
    using Stack = std::array<std::uint8_t, std::size_t{12} * 1024>;

    Registers before;
    Registers after;
    Stack stack;
    Arena::Results results;
    bool crashed;
    bool callers_stack_changed;
};

// Sees the registers before an instruction of the call. Returns the end of a trace, at which to
// stop next, or 0 for a single step.
using Visitor = std::function<Word(const mcontext_t &)>;

inline const Visitor kNoVisitor;

// The outcome lasts until the next run. With a visitor, the call is single-stepped.
const Outcome &probe(const Call &call, Secrets secrets, Junk junk,
                     const Visitor &visit = kNoVisitor);

// For a visitor: the registers that the call began with, and where it will return.
const Registers &registers_at_call();
extern "C" const Word probe_return;

// How far below the stack pointer at the call this byte of an outcome's stack is.
std::size_t depth_of(const Outcome &outcome, std::size_t offset);

// Whether the work runs into a fault. It must hold nothing that needs a destructor.
bool crashes(const std::function<void()> &work);

// The results of an ordinary call with random secrets, as the compiler makes it.
const Arena::Results &call_plainly(const Call &call, const Convention &convention);
