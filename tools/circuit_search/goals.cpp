#include "goals.h"

#include <algorithm>
#include <numeric>

namespace circuits {
namespace {

// When each input arrives, and how much of the linear transform's critical path follows each
// output. Both are in cycles, relative to the least; they follow
// asm/serpent/scalar/transforms_64.inc.
struct Timing {
    std::array<int, kInputs> arrival;
    std::array<int, kOutputs> tail;
};
constexpr Timing kEncryption = {{2, 0, 2, 0}, {1, 0, 1, 0}};
constexpr Timing kDecryption = {{0, 1, 1, 2}, {1, 1, 0, 1}};

// The same for asm/serpent/vector/word_steps.inc on AVX-512.
constexpr Timing kTernaryEncryption = {{2, 0, 2, 1}, {2, 1, 1, 0}};
constexpr Timing kTernaryDecryption = {{0, 0, 0, 1}, {1, 0, 0, 0}};

std::array<int, kMaxSignals> ready_times(const Circuit &circuit, const Timing &timing) {
    std::array<int, kMaxSignals> ready{};
    std::copy(timing.arrival.begin(), timing.arrival.end(), ready.begin());
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto &in = circuit.driver(signal).operands;
        ready[signal] = 1 + std::max({ready[in[0]], ready[in[1]], ready[in[2]]});
    }
    return ready;
}

int finish(const Circuit &circuit, const Timing &timing,
           const std::array<int, kMaxSignals> &ready) {
    int worst = 0;
    for (int output = 0; output < kOutputs; output++) {
        worst = std::max(worst, ready[circuit.outputs[output]] + timing.tail[output]);
    }
    return worst;
}

int latency(const Circuit &circuit, bool inverse) {
    const Timing &timing = inverse ? kDecryption : kEncryption;
    return finish(circuit, timing, ready_times(circuit, timing));
}

// The latency on four ALUs that run the oldest gate first. The linear transform is still using two
// of them when its first words arrive.
int latency_on_four_alus(const Circuit &circuit, bool inverse) {
    constexpr int kAlus = 4;
    const Timing &timing = inverse ? kDecryption : kEncryption;
    std::array<int, kMaxSignals + kInputs> busy = {2, 2};
    std::array<int, kMaxSignals> ready{};
    std::copy(timing.arrival.begin(), timing.arrival.end(), ready.begin());
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto &in = circuit.driver(signal).operands;
        int cycle = std::max(ready[in[0]], ready[in[1]]);
        while (busy[cycle] == kAlus) {
            cycle++;
        }
        busy[cycle]++;
        ready[signal] = cycle + 1;
    }
    return finish(circuit, timing, ready);
}

// Gates that come after one that is ready later. They wait outside a full scheduler.
int out_of_turn(const Circuit &circuit, bool inverse) {
    const auto ready = ready_times(circuit, inverse ? kDecryption : kEncryption);
    int count = 0;
    for (int signal = kInputs + 1; signal < circuit.signal_count(); signal++) {
        count += std::max(0, ready[signal - 1] - ready[signal]);
    }
    return count;
}

// An out-of-order core runs the oldest of the ready instructions, so the gates with the longest
// path still ahead of them should be the oldest.
Circuit most_urgent_first(const Circuit &circuit, bool inverse) {
    const Timing &timing = inverse ? kDecryption : kEncryption;
    const auto ready = ready_times(circuit, timing);
    std::array<int, kMaxSignals> ahead{};
    for (int output = 0; output < kOutputs; output++) {
        ahead[circuit.outputs[output]] = timing.tail[output];
    }
    for (int signal = circuit.signal_count() - 1; signal >= kInputs; signal--) {
        for (const int operand : circuit.driver(signal).operands) {
            ahead[operand] = std::max(ahead[operand], ahead[signal] + 1);
        }
    }
    std::vector<int> order(circuit.gates.size());
    std::iota(order.begin(), order.end(), kInputs);
    std::ranges::stable_sort(order, {},
                             [&](int signal) { return std::pair(-ahead[signal], ready[signal]); });
    return in_order(circuit, order);
}

struct RegisterUse {
    int copies = 0;  // gates that may overwrite none of their operands
    int peak = kInputs;
};

std::array<int, kMaxSignals> last_reads(const Circuit &circuit) {
    std::array<int, kMaxSignals> last_read{};
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        for (const int operand : circuit.driver(signal).operands) {
            last_read[operand] = signal;
        }
    }
    for (const int output : circuit.outputs) {
        last_read[output] = kMaxSignals;
    }
    return last_read;
}

RegisterUse register_use(const Circuit &circuit) {
    const auto last_read = last_reads(circuit);
    RegisterUse use;
    int live = kInputs;
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto dying =
            static_cast<int>(std::count(last_read.begin(), last_read.begin() + signal, signal));
        use.copies += dying == 0 ? 1 : 0;
        live += 1 - dying;
        use.peak = std::max(use.peak, live);
    }
    return use;
}

// A Pentium issues two instructions a clock, in order, unless the second reads the first's result.
// The instructions are those of tools/generator/nasm_output.py: a gate that may overwrite no
// operand first saves a copy of operand 0 and then overwrites the original, so those two can pair.
double two_pipe_cost(const Circuit &circuit) {
    constexpr int kNone = -1;
    const auto last_read = last_reads(circuit);
    int instructions = 0;
    int clocks = 0;
    int alone_in_u = kNone;
    const auto issue = [&](int result, int first, int second) {
        const bool pairs = alone_in_u != kNone && alone_in_u != first && alone_in_u != second;
        instructions++;
        clocks += pairs ? 0 : 1;
        alone_in_u = pairs ? kNone : result;
    };
    for (int signal = kInputs; signal < circuit.signal_count(); signal++) {
        const auto &[function, in] = circuit.driver(signal);
        if (last_read[in[0]] != signal && (function == kAndn || last_read[in[1]] != signal)) {
            issue(kMaxSignals, in[0], in[0]);
        }
        issue(signal, in[0], in[1]);
    }
    return 0.5 * instructions + 0.8 * clocks;
}

double size(const Circuit &circuit) { return static_cast<double>(circuit.gates.size()); }

double overflow(const RegisterUse &use, int registers) {
    return 2.0 * std::max(0, use.peak - registers);
}

double three_operand_cost(const Circuit &circuit, bool inverse) {
    return size(circuit) + 0.8 * latency(circuit, inverse) + 0.04 * out_of_turn(circuit, inverse) +
           overflow(register_use(circuit), 7);
}

// Zen 5 takes two cycles for any vector instruction, so even four sets of words wait for the path.
double ternary_cost(const Circuit &circuit, bool inverse) {
    const Timing &timing = inverse ? kTernaryDecryption : kTernaryEncryption;
    return size(circuit) + 0.1 * register_use(circuit).copies +
           0.3 * finish(circuit, timing, ready_times(circuit, timing));
}

// A copy costs little: it passes through the front end but, on most cores, no execution port.
double shallow_cost(const Circuit &circuit, bool inverse) {
    const RegisterUse use = register_use(circuit);
    return 0.7 * size(circuit) + 0.15 * use.copies + 1.2 * latency(circuit, inverse) +
           overflow(use, 9);
}

double bmi_cost(const Circuit &circuit, bool inverse) {
    const RegisterUse use = register_use(circuit);
    return 0.7 * size(circuit) + 0.1 * use.copies + 1.5 * latency(circuit, inverse) +
           1.2 * latency_on_four_alus(circuit, inverse) + overflow(use, 9);
}

// Of i386's seven registers, one points to the subkeys.
constexpr int kFreeRegistersOnI386 = 6;

double pentium_cost(const Circuit &circuit, bool inverse) {
    return two_pipe_cost(circuit) + 0.05 * latency(circuit, inverse) +
           overflow(register_use(circuit), kFreeRegistersOnI386);
}

double ppro_cost(const Circuit &circuit, bool inverse) {
    const RegisterUse use = register_use(circuit);
    return 0.8 * size(circuit) + 0.7 * use.copies + 0.7 * latency(circuit, inverse) +
           0.05 * out_of_turn(circuit, inverse) + 2 * overflow(use, kFreeRegistersOnI386);
}

// The eighth register is for the copy that ANDN needs when only its second operand dies.
double mmx_cost(const Circuit &circuit, bool inverse) {
    return two_pipe_cost(circuit) + 0.1 * latency(circuit, inverse) +
           overflow(register_use(circuit), 7);
}

// One circuit serves every CPU. SSE2 and i386 pay for copies, and i386 has no ANDN.
double portable_cost(const Circuit &circuit, bool /*inverse*/) {
    const RegisterUse use = register_use(circuit);
    const auto andns = std::ranges::count(circuit.gates, kAndn, &Gate::function);
    return 1.5 * size(circuit) + 0.4 * use.copies + 0.3 * static_cast<double>(andns) +
           overflow(use, 7);
}

}  // namespace

const std::vector<Goal> &goals() {
    static const std::vector<Goal> all = {
        {"three_operand",
         "few gates on a short path, for AVX2",
         {kAnd, kOr, kXor, kAndn},
         three_operand_cost},
        {"shallow",
         "shortest critical path, for one scalar block",
         {kAnd, kOr, kXor},
         shallow_cost,
         most_urgent_first},
        {"bmi",
         "shortest critical path, for one scalar block with ANDN",
         {kAnd, kOr, kXor, kAndn},
         bmi_cost,
         most_urgent_first},
        {"pentium", "fewest clocks in two pipes, for i386", {kAnd, kOr, kXor}, pentium_cost},
        {"ppro", "few instructions on a short path, for i386", {kAnd, kOr, kXor}, ppro_cost},
        {"mmx", "fewest clocks in two pipes, for MMX", {kAnd, kOr, kXor, kAndn}, mmx_cost},
        {"ternary", "few vpternlogd instructions, on a short path", {}, ternary_cost},
        {"twofish", "fewest gates, for bit-sliced C", {kAnd, kOr, kXor, kAndn}, portable_cost},
    };
    return all;
}

}  // namespace circuits
