#include "table.h"

#include <algorithm>
#include <iomanip>
#include <map>
#include <sstream>

#include "clock.h"

namespace {

constexpr int kWorkWidth = 32;
constexpr int kKernelWidth = 28;
constexpr int kFigureWidth = 10;

constexpr const char *kLegend =
    "Measured in core cycles per byte (per key for key-and-block), with 256-bit keys and 16 KiB "
    "in\n"
    "place. Each is the library's best time. 'ratio' is the fastest peer's over Moray's, and\n"
    "'median' is the same for median times: where the two differ, the machine is noisy.\n"
    "A number in a name is the bytes of a sector, call or message. The block rows make a call for\n"
    "each 16 bytes. For CBC with MAC, the peers take two passes.\n"
    "Moray's keys are constant-time by default, and no peer's Twofish is. The last two columns "
    "are\n"
    "for a Twofish key with MORAY_VARIABLE_TIME, which leaks as the peers do.\n\n";

std::string heading(const std::string &column) {
    const std::map<std::string, std::string> shortened = {
        {kMedianRatio, "median"}, {kVariableTime, "variable"}, {kVariableTimeRatio, "ratio"}};
    return shortened.contains(column) ? shortened.at(column) : column;
}

// Releases before these lack the peer's fastest code for one of the ciphers.
bool outdated(const Library &peer) {
    const std::map<std::string, std::pair<int, int>> oldest_current = {{"libgcrypt", {1, 11}},
                                                                       {"Botan", {3, 11}}};
    std::pair<int, int> version;
    char dot = 0;
    std::istringstream(peer.version) >> version.first >> dot >> version.second;
    return oldest_current.contains(peer.name) && version < oldest_current.at(peer.name);
}

}  // namespace

std::vector<std::string> Table::columns() const {
    std::vector<std::string> names = {kMoray};
    for (const Library &peer : peers_) {
        names.push_back(peer.name);
    }
    if (!peers_.empty()) {
        names.insert(names.end(), {kRatio, kMedianRatio});
    }
    names.insert(names.end(), {kVariableTime, kVariableTimeRatio});
    return names;
}

bool Table::ReportContext(const Context & /*context*/) {
    std::ostream &out = GetOutputStream();
    out << "CPU    " << cpu_name() << "\nPeers  ";
    const char *separator = "";
    for (const Library &peer : peers_) {
        out << separator << peer.name << ' ' << peer.version
            << (outdated(peer) ? " (outdated)" : "");
        separator = ", ";
    }
    out << (peers_.empty() ? "none found by pkg-config" : "") << "\n\n"
        << kLegend << std::left << std::setw(kWorkWidth) << "work" << std::setw(kKernelWidth)
        << "kernel" << std::right;
    for (const std::string &column : columns()) {
        out << std::setw(kFigureWidth) << heading(column);
    }
    out << std::endl;
    return true;
}

void Table::ReportRuns(const std::vector<Run> &runs) {
    std::ostream &out = GetOutputStream();
    for (const Run &run : runs) {
        out << std::left << std::setw(kWorkWidth) << run.benchmark_name() << std::setw(kKernelWidth)
            << run.report_label << std::right << std::fixed;
        for (const std::string &column : columns()) {
            if (!run.counters.contains(column)) {  // it lacks the mode, or could not be capped
                out << std::setw(kFigureWidth) << '-';
                continue;
            }
            const double figure = run.counters.at(column);
            out << std::setw(kFigureWidth) << std::setprecision(figure < 100 ? 2 : 0) << figure;
        }
        for (const auto &[name, figure] : run.counters) {
            if (std::ranges::count(columns(), name) == 0) {
                out << "  " << name << '=' << std::setprecision(2) << figure.value;
            }
        }
        out << std::endl;
    }
}
