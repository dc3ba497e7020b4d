// Races Moray against the peers that were found at build time.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "clock.h"
#include "rows.h"
#include "table.h"

namespace {

// Those that can run the cipher within their cap.
std::vector<Library> peers_for(std::vector<Library> peers, moray_cipher cipher) {
    std::erase_if(peers,
                  [&](const Library &peer) { return std::ranges::count(peer.uncapped, cipher); });
    return peers;
}

// The last value given for `flag`, which ends in '='.
std::string flag_value(std::span<char *> arguments, std::string_view flag, std::string value) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(flag)) {
            value = argument.substr(flag.size());
        }
    }
    return value;
}

std::vector<Subject> subjects_named(const std::string &kernel, unsigned flags) {
    if (kernel.empty()) {
        return {default_subject(MORAY_TWOFISH, flags), default_subject(MORAY_SERPENT, flags)};
    }
    std::string choices;
    for (const std::vector<Subject> &subjects : {lone_kernels(), dual_kernels()}) {
        for (const Subject &subject : subjects) {
            if (!subject.runs_here()) {
                continue;
            }
            if (subject.name == kernel) {
                return {subject};
            }
            choices += " " + subject.name;
        }
    }
    throw std::runtime_error("this CPU runs no kernel called '" + kernel + "'. It runs:" + choices);
}

void add_rows(const std::vector<Race> &races) {
    for (const Race &race : races) {
        benchmark::RegisterBenchmark(race.name.c_str(), [race](benchmark::State &state) {
            race.check_agreement();
            const Figures figures = race.run([&] { return state.KeepRunning(); });
            state.counters.insert(figures.begin(), figures.end());
            state.SetLabel(race.kernel);
        });
    }
}

void print_help() {
    std::cout
        << "moray-bench [--constant-time | --kernel=NAME] [--cap-peers] [Google Benchmark's "
           "flags]\n"
           "  --constant-time          insist on that, whatever the environment says\n"
           "  --cap-peers              hold the peers to MORAY_MAX_ISA too\n"
           "  --kernel=NAME            time one kernel or dual-stream kernel of the registry "
           "alone\n"
           "  --benchmark_filter=RE    choose rows, such as serpent/xts\n"
           "  --benchmark_format=json  print JSON, or keep the table and add --benchmark_out=FILE\n"
           "  --benchmark_min_time=S   seconds for each row\n"
           "  --benchmark_repetitions=N\n";
}

void run(int argc, char **argv) {
    const char *preset = std::getenv("BENCHMARK_FORMAT");
    const std::string format =
        flag_value({argv, argv + argc}, "--benchmark_format=", preset ? preset : "console");
    benchmark::Initialize(&argc, argv, print_help);
    const std::span<char *> rest(argv + 1, argv + argc);
    for (const std::string_view argument : rest) {
        if (!argument.starts_with("--kernel=") && argument != "--constant-time" &&
            argument != "--cap-peers") {
            throw std::runtime_error("unknown argument '" + std::string(argument) +
                                     "': see --help");
        }
    }

    const auto given = [&](std::string_view flag) { return std::ranges::count(rest, flag) > 0; };
    const std::string kernel = flag_value(rest, "--kernel=", "");
    const unsigned flags = given("--constant-time") ? MORAY_CONSTANT_TIME : 0;
    if (flags != 0 && !kernel.empty()) {
        throw std::runtime_error("--constant-time and --kernel both choose the kernel: give one");
    }
    const moray_isa cap = given("--cap-peers") ? moray_this_cpu().max_isa : MORAY_ISA_HIGHEST;

    const std::vector<Library> peers = found_peers(cap);
    benchmark::AddCustomContext("cpu", cpu_name());
    benchmark::AddCustomContext("counters", "core cycles per byte, or per key for key-and-block");
    for (const Library &peer : peers) {
        benchmark::AddCustomContext(peer.name, peer.version);
    }
    for (const Subject &subject : subjects_named(kernel, flags)) {
        Field field = {subject, peers_for(peers, subject.cipher())};
        if (kernel.empty() && subject.flags() & MORAY_CONSTANT_TIME) {
            field.variable_time = default_subject(subject.cipher(), MORAY_VARIABLE_TIME);
        }
        add_rows(races_for(field));
    }
    if (kernel.empty()) {
        add_rows(yardsticks());
    }
    Table table(peers);
    if (benchmark::RunSpecifiedBenchmarks(format == "console" ? &table : nullptr) == 0) {
        throw std::runtime_error("no row matches: see --benchmark_list_tests");
    }
    benchmark::Shutdown();
}

}  // namespace

int main(int argc, char **argv) {
    try {
        run(argc, argv);
    } catch (const std::exception &error) {
        std::cerr << "moray-bench: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
