#include "circuit.h"

#include <map>
#include <sstream>

namespace circuits {
namespace {

constexpr std::array<TruthTable, kInputs> kInputTables = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

using Renumbering = std::array<int, kMaxSignals>;

void mark_used(const Circuit &circuit, int signal, std::array<bool, kMaxSignals> &used) {
    if (signal < kInputs || used[signal]) {
        return;
    }
    used[signal] = true;
    for (const int operand : circuit.driver(signal).operands) {
        mark_used(circuit, operand, used);
    }
}

int copy_signal(const Circuit &from, int signal, Circuit &to, Renumbering &copies) {
    if (signal < kInputs) {
        return signal;
    }
    if (copies[signal] == 0) {
        Gate gate = from.driver(signal);
        for (int &operand : gate.operands) {
            operand = copy_signal(from, operand, to, copies);
        }
        copies[signal] = to.append(gate);
    }
    return copies[signal];
}

std::string name(int signal) {
    return signal < kInputs ? "x" + std::to_string(signal) : "t" + std::to_string(signal - kInputs);
}

}  // namespace

TruthTable apply(std::uint8_t function, TruthTable a, TruthTable b, TruthTable c) {
    switch (function) {
        case kAnd:
            return a & b;
        case kOr:
            return a | b;
        case kXor:
            return a ^ b;
        case kAndn:
            return ~a & b;
        default:
            break;
    }
    TruthTable result = 0;
    for (int row = 0; row < 8; row++) {
        if (function >> row & 1) {
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
        }
    }
    return result;
}

Signals simulate(const Circuit &circuit, int flipped) {
    Signals signals{};
    std::copy(kInputTables.begin(), kInputTables.end(), signals.begin());
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto &[function, in] = circuit.driver(signal);
        const TruthTable value = apply(function, signals[in[0]], signals[in[1]], signals[in[2]]);
        signals[signal] = signal == flipped ? ~value : value;
    }
    return signals;
}

Circuit algebraic_normal_form(const Sbox &sbox) {
    Circuit circuit;
    std::array<int, 16> product{};
    Sbox coefficients = sbox;
    for (int input = 0; input < kInputs; input++) {
        const int bit = 1 << input;
        product[bit] = input;
        for (int lower = 1; lower < bit; lower++) {
            product[bit | lower] = circuit.append({kAnd, {product[lower], input, input}});
        }
        for (int x = 0; x < 16; x++) {
            coefficients[x] ^= x & bit ? coefficients[x ^ bit] : 0;
        }
    }
    for (int output = 0; output < kOutputs; output++) {
        int sum = -1;
        for (int x = 1; x < 16; x++) {
            if (coefficients[x] >> output & 1) {
                sum = sum < 0 ? product[x] : circuit.append({kXor, {sum, product[x], product[x]}});
            }
        }
        circuit.outputs[output] = sum;
    }
    return tidy(circuit);
}

Circuit in_order(const Circuit &circuit, const std::vector<int> &signals) {
    Circuit result;
    result.gates.reserve(circuit.gates.size());
    Renumbering copies{};
    for (const int signal : signals) {
        copy_signal(circuit, signal, result, copies);
    }
    for (int output = 0; output < kOutputs; output++) {
        result.outputs[output] = copy_signal(circuit, circuit.outputs[output], result, copies);
    }
    return result;
}

Circuit tidy(const Circuit &circuit) {
    std::array<bool, kMaxSignals> used{};
    for (const int output : circuit.outputs) {
        mark_used(circuit, output, used);
    }
    std::vector<int> signals;
    signals.reserve(circuit.gates.size());
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        if (used[signal]) {
            signals.push_back(signal);
        }
    }
    return in_order(circuit, signals);
}

std::string format(const Circuit &circuit, bool ternary) {
    const std::map<int, const char *> mnemonics = {
        {kAnd, "and"}, {kOr, "or"}, {kXor, "xor"}, {kAndn, "andn"}};
    std::ostringstream text;
    for (int output = 0; output < kOutputs; output++) {
        text << (output > 0 ? " " : "") << name(circuit.outputs[output]);
    }
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto &[function, in] = circuit.driver(signal);
        text << '\t';
        if (ternary) {
            text << "0x" << std::hex << function / 16 << function % 16;
        } else {
            text << mnemonics.at(function);
        }
        for (int operand = 0; operand < (ternary ? 3 : 2); operand++) {
            text << ' ' << name(in[operand]);
        }
    }
    return text.str();
}

}  // namespace circuits
