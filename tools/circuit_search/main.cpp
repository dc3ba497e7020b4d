// Searches circuits for Serpent's S-boxes, or Twofish's 4-bit tables, and prints a file for
// tools/circuits/.
#include <cstdlib>
#include <iostream>

#include "anneal.h"

namespace {

using circuits::Sbox;

constexpr std::array<Sbox, 8> kSerpentSboxes = {{
    {3, 8, 15, 1, 10, 6, 5, 11, 14, 13, 4, 2, 7, 0, 9, 12},
    {15, 12, 2, 7, 9, 0, 5, 10, 1, 11, 14, 8, 6, 13, 3, 4},
    {8, 6, 7, 9, 3, 12, 10, 15, 13, 1, 14, 4, 0, 11, 5, 2},
    {0, 15, 11, 8, 12, 9, 6, 3, 13, 1, 2, 4, 10, 7, 5, 14},
    {1, 15, 8, 3, 12, 0, 11, 6, 2, 5, 4, 10, 9, 14, 7, 13},
    {15, 5, 2, 11, 4, 10, 9, 12, 0, 3, 14, 8, 13, 6, 7, 1},
    {7, 2, 12, 5, 8, 4, 6, 11, 14, 9, 1, 15, 13, 3, 10, 0},
    {1, 13, 15, 0, 14, 8, 2, 11, 7, 4, 12, 10, 9, 3, 5, 6},
}};

// The tables t0 to t3 of q0, and then of q1.
constexpr std::array<Sbox, 8> kTwofishTables = {{
    {8, 1, 7, 13, 6, 15, 3, 2, 0, 11, 5, 9, 14, 12, 10, 4},
    {14, 12, 11, 8, 1, 2, 3, 5, 15, 4, 10, 6, 7, 0, 9, 13},
    {11, 10, 5, 14, 6, 13, 9, 0, 12, 8, 15, 3, 2, 4, 7, 1},
    {13, 7, 15, 4, 1, 2, 6, 14, 9, 11, 3, 0, 8, 5, 12, 10},
    {2, 8, 11, 13, 15, 7, 6, 14, 3, 1, 9, 4, 0, 10, 12, 5},
    {1, 14, 2, 11, 4, 12, 3, 7, 6, 13, 10, 5, 15, 9, 0, 8},
    {4, 12, 7, 5, 1, 6, 9, 10, 0, 14, 13, 8, 2, 11, 3, 15},
    {11, 9, 5, 1, 12, 3, 13, 14, 6, 4, 7, 15, 2, 0, 8, 10},
}};

struct Problem {
    std::string name;
    Sbox sbox;
    bool inverse;
    unsigned seed;
};

// S(x ^ origin) ^ S(origin), or its inverse. Key set-up absorbs the constants.
Sbox zero_fixing(const Sbox &sbox, int origin, bool inverse) {
    Sbox result{};
    for (int x = 0; x < 16; x++) {
        const int y = sbox[x ^ origin] ^ sbox[origin];
        result[inverse ? y : x] = inverse ? x : y;
    }
    return result;
}

std::vector<Problem> serpent_problems() {
    std::vector<Problem> problems;
    for (const bool inverse : {false, true}) {
        for (unsigned box = 0; box < kSerpentSboxes.size(); box++) {
            problems.push_back({(inverse ? "inverse" : "sbox") + std::to_string(box),
                                zero_fixing(kSerpentSboxes[box], 0, inverse), inverse, box});
        }
    }
    return problems;
}

// A table's origin is what it reads when q reads 0. So the four circuits give q(x) ^ q(0).
std::vector<Problem> twofish_problems() {
    std::vector<Problem> problems;
    for (unsigned at = 0; at < kTwofishTables.size(); at++) {
        const unsigned table = at % 4;
        const int a = kTwofishTables[at - table][0];
        const int b = kTwofishTables[at - table + 1][0];
        const std::array origins = {0, 0, a ^ b, (a ^ b >> 1 ^ b << 3 ^ a << 3) & 15};
        problems.push_back({"q" + std::to_string(at / 4) + "_t" + std::to_string(table),
                            zero_fixing(kTwofishTables[at], origins[table], false), false, at});
    }
    return problems;
}

void print_circuits(const circuits::Goal &goal, int runs) {
    const bool twofish = std::string(goal.name) == "twofish";
    std::cout << "# Circuits for "
              << (twofish ? "the tables in q(x) ^ q(0)" : "S(x) ^ S(0) and its inverse") << ": "
              << goal.purpose << ".\n"
              << "# Found by: make circuits GOAL=" << goal.name << " RUNS=" << runs << '\n';
    for (const auto &[name, sbox, inverse, seed] :
         twofish ? twofish_problems() : serpent_problems()) {
        const auto circuit = search(sbox, inverse, goal, runs, seed);
        std::cout << "\n[" << name << "]\n" << format(circuit, goal.ternary());
        std::cerr << name << ": " << circuit.gates.size() << " gates, cost "
                  << goal.cost(circuit, inverse) << '\n';
    }
}

}  // namespace

int main(int argc, char **argv) {
    const long runs = argc == 3 ? std::strtol(argv[2], nullptr, 10) : 0;
    for (const circuits::Goal &goal : circuits::goals()) {
        if (runs > 0 && runs <= 1000000 && std::string(argv[1]) == goal.name) {
            print_circuits(goal, static_cast<int>(runs));
            return EXIT_SUCCESS;
        }
    }
    std::cerr << "usage: circuit-search GOAL RUNS\nRUNS is 1 to 1000000 for each S-box. Goals:\n";
    for (const circuits::Goal &goal : circuits::goals()) {
        std::cerr << "  " << goal.name << ": " << goal.purpose << '\n';
    }
    return EXIT_FAILURE;
}
