// Searches circuits for tools/search_circuits.py. Each line of input is a name and the 16 entries
// of a table. It prints the goal's purpose, and then a line for each: the name and the circuit.
#include <cstdlib>
#include <iostream>

#include "anneal.h"

namespace {

void print_circuits(const circuits::Goal &goal, int runs) {
    std::cout << goal.purpose << '\n';
    std::string name;
    for (unsigned count = 0; std::cin >> name; count++) {
        circuits::Sbox sbox{};
        for (int &entry : sbox) {
            std::cin >> entry;
        }
        const bool inverse = name.starts_with("inverse");
        const auto circuit = search(sbox, inverse, goal, runs, count % 8);
        std::cout << name << '\t' << format(circuit, goal.ternary()) << '\n';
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
    std::cerr
        << "usage: make circuits GOAL=NAME RUNS=N\nRUNS is 1 to 1000000 for each S-box. Goals:\n";
    for (const circuits::Goal &goal : circuits::goals()) {
        std::cerr << "  " << goal.name << ": " << goal.purpose << '\n';
    }
    return EXIT_FAILURE;
}
