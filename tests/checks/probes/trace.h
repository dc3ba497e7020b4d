// Straight runs of instructions. A single step is slow, above all on an emulator, and one stop at
// the start of a run shows all that single steps through it would.
#pragma once

#include <bitset>

#include "checks/probes/registers.h"

// In its code, that is.
bool is_in_the_program(Word address);

// A lone branch, or instructions without one that form their addresses only from values that the
// registers had at the start. Only the last may move the stack pointer.
struct Trace {
    Word end = 0;  // 0 for a lone instruction
    std::bitset<16> address_registers;
    Word tested_flags = 0;          // by a branch
    const char *refusal = nullptr;  // why its addresses cannot be seen
};

Trace trace_from(Word address);

// Lets the code run on to the end of a trace. One may exist at a time.
class Breakpoint {
public:
    explicit Breakpoint(Word address);
    ~Breakpoint();
    Breakpoint(const Breakpoint &) = delete;
    Breakpoint &operator=(const Breakpoint &) = delete;

private:
    std::uint8_t *place_;
    std::uint8_t replaced_;
};
