// Searches circuits for Serpent's S-boxes and prints a file for tools/circuits/.
#include <cstdlib>
#include <iostream>

#include "anneal.h"

namespace {

using circuits::Sbox;

constexpr std::array<Sbox, 8> kSboxes = {{
    {3, 8, 15, 1, 10, 6, 5, 11, 14, 13, 4, 2, 7, 0, 9, 12},
    {15, 12, 2, 7, 9, 0, 5, 10, 1, 11, 14, 8, 6, 13, 3, 4},
    {8, 6, 7, 9, 3, 12, 10, 15, 13, 1, 14, 4, 0, 11, 5, 2},
    {0, 15, 11, 8, 12, 9, 6, 3, 13, 1, 2, 4, 10, 7, 5, 14},
    {1, 15, 8, 3, 12, 0, 11, 6, 2, 5, 4, 10, 9, 14, 7, 13},
    {15, 5, 2, 11, 4, 10, 9, 12, 0, 3, 14, 8, 13, 6, 7, 1},
    {7, 2, 12, 5, 8, 4, 6, 11, 14, 9, 1, 15, 13, 3, 10, 0},
    {1, 13, 15, 0, 14, 8, 2, 11, 7, 4, 12, 10, 9, 3, 5, 6},
}};

// S(x) ^ S(0), or its inverse. The key schedule absorbs S(0).
Sbox zero_fixing(const Sbox &sbox, bool inverse) {
    Sbox result{};
    for (int x = 0; x < 16; x++) {
        const int y = sbox[x] ^ sbox[0];
        result[inverse ? y : x] = inverse ? x : y;
    }
    return result;
}

void print_circuits(const circuits::Goal &goal, int runs) {
    std::cout << "# Circuits for S(x) ^ S(0) and its inverse: " << goal.purpose << ".\n"
              << "# Found by: make circuits GOAL=" << goal.name << " RUNS=" << runs << '\n';
    for (const bool inverse : {false, true}) {
        for (unsigned box = 0; box < kSboxes.size(); box++) {
            const auto circuit =
                search(zero_fixing(kSboxes[box], inverse), inverse, goal, runs, box);
            const std::string name = (inverse ? "inverse" : "sbox") + std::to_string(box);
            std::cout << "\n[" << name << "]\n" << format(circuit, goal.ternary());
            std::cerr << name << ": " << circuit.gates.size() << " gates, cost "
                      << goal.cost(circuit, inverse) << '\n';
        }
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
