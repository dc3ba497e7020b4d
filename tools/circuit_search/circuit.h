// A straight-line Boolean circuit with four inputs and four outputs.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace circuits {

// Bit x is a signal's value for input nibble x.
using TruthTable = std::uint16_t;
using Sbox = std::array<int, 16>;

constexpr int kInputs = 4;
constexpr int kOutputs = 4;
constexpr int kMaxSignals = 64;

// A gate's function is its vpternlogd immediate: bit 4a + 2b + c is the result for operands a, b,
// c.
constexpr std::uint8_t kAnd = 0xc0;
constexpr std::uint8_t kOr = 0xfc;
constexpr std::uint8_t kXor = 0x3c;
constexpr std::uint8_t kAndn = 0x0c;  // ~a & b

struct Gate {
    std::uint8_t function;
    std::array<int, 3> operands;  // a two-input gate repeats its second operand
};

// Signals 0 to 3 are the inputs, and gate i drives signal 4 + i. A gate reads earlier signals only.
struct Circuit {
    std::vector<Gate> gates;
    std::array<int, kOutputs> outputs{};

    [[nodiscard]] int signal_count() const { return kInputs + static_cast<int>(gates.size()); }
    [[nodiscard]] const Gate &driver(int signal) const { return gates[signal - kInputs]; }

    int append(const Gate &gate) {
        gates.push_back(gate);
        return signal_count() - 1;
    }
};

using Signals = std::array<TruthTable, kMaxSignals>;

TruthTable apply(std::uint8_t function, TruthTable a, TruthTable b, TruthTable c);

// Every signal's truth table, with the signal `flipped` complemented if there is one.
Signals simulate(const Circuit &circuit, int flipped = -1);

// The S-box as an XOR of products: large, but a correct start. Needs sbox[0] == 0.
Circuit algebraic_normal_form(const Sbox &sbox);

// The gates that drive `signals`, in that order, but each after its operands.
Circuit in_order(const Circuit &circuit, const std::vector<int> &signals);

// Drops unused gates and puts each gate after its operands, keeping the order where it can.
Circuit tidy(const Circuit &circuit);

// The outputs and then each gate, with tabs between them.
std::string format(const Circuit &circuit, bool ternary);

}  // namespace circuits
