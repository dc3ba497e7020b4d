// The measurements behind `make floors`. With no arguments, it prints the CPU and a line for each
// loop: its name, the bytes of a whole number of its turns, and its best core cycles per byte.
// With a name and a length, it writes the instructions of one such call.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "bench/race/clock.h"
#include "bench/race/rows.h"

extern "C" {
#include "steps.h"
}

namespace {

constexpr int kTurns = 100;

struct Loop {
    Subject subject;
    std::string owner;  // a cipher, for its default kernels, or one kernel
    std::string mode;
    std::size_t period;

    [[nodiscard]] std::string name() const { return owner + "/" + mode; }

    [[nodiscard]] Race race(std::size_t len) const {
        Race race = Field{subject, {}}.race(mode, job_named(mode, kBulkBytes), len, len);
        race.name = name();
        return race;
    }
};

// The modes on the kernels that a key gets, and then ECB on each other wide kernel in assembly.
std::vector<Loop> loops() {
    constexpr std::size_t kSector = 4096;
    std::vector<Loop> found;
    std::set<moray_blocks_fn *> seen;
    for (const moray_cipher cipher : {MORAY_TWOFISH, MORAY_SERPENT}) {
        const Subject subject = default_subject(cipher);
        const char *owner = cipher == MORAY_TWOFISH ? "twofish" : "serpent";
        for (const char *mode : {"ecb-encrypt", "ecb-decrypt", "ctr", "cbc-decrypt", "xts-encrypt",
                                 "cfb-decrypt", "gcm-encrypt", "ocb-encrypt"}) {
            found.push_back({subject, owner, mode, kSector});
        }
        found.push_back({subject, owner, "cbc-encrypt", 4 * kBlock});
        seen.insert(subject.widest().ecb[0]);
    }
    for (const Subject &subject : lone_kernels()) {
        const moray_kernel &kernel = subject.widest();
        if (subject.runs_here() && kernel.batch > 1 && kernel.isa != MORAY_ISA_PORTABLE &&
            seen.insert(kernel.ecb[0]).second) {
            found.push_back({subject, subject.name, "ecb-encrypt", kernel.batch * kBlock});
        }
    }
    return found;
}

void print_times() {
    const std::vector<Loop> all = loops();
    std::vector<Race> races;
    races.reserve(all.size());
    for (const Loop &loop : all) {
        races.push_back(loop.race(kBulkBytes - kBulkBytes % loop.period));
    }
    int turns = kTurns;
    const std::vector<Figures> figures = run_together(races, [&] { return turns-- > 0; });
    std::cout << cpu_name() << '\n';
    for (std::size_t index = 0; index < all.size(); index++) {
        std::cout << all[index].name() << ' ' << all[index].period << ' '
                  << figures[index].at(kMoray) << '\n';
    }
}

void trace(const std::string &name, std::size_t len) {
    const std::vector<Loop> all = loops();
    const auto loop = std::ranges::find(all, name, &Loop::name);
    if (loop == all.end()) {
        throw std::runtime_error("no loop is called '" + name + "'");
    }
    const Race race = loop->race(len);
    Bytes data = race.input();
    const auto call = [&, operation = race.entrants.front().start()] { operation(data); };
    write_steps([](const void *work) { (*static_cast<decltype(&call)>(work))(); }, &call);
}

}  // namespace

int main(int argc, char **argv) {
    try {
        argc == 3 ? trace(argv[1], std::stoul(argv[2])) : print_times();
    } catch (const std::exception &error) {
        std::cerr << "moray-floors: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
