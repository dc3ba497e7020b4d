// The registry's set-ups: faster code for the bytes of a layout.
#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "support/fixtures.h"

struct SetUpRow {
    const moray_layout *layout;
    const moray_set_up *row;

    [[nodiscard]] bool runs_here() const {
        return moray_cpu_has(moray_this_cpu().traits, row->needs);
    }
};

inline std::vector<SetUpRow> set_ups_of(const moray_registry &registry) {
    std::vector<SetUpRow> found;
    std::set<const moray_layout *> seen;
    for (const moray_kernel &kernel : std::span(registry.kernels, registry.kernel_count)) {
        for (const moray_layout *layout = kernel.layout; layout && seen.insert(layout).second;
             layout = layout->plain) {
            for (const moray_set_up &row : std::span(layout->set_ups, layout->set_up_count)) {
                found.push_back({layout, &row});
            }
        }
    }
    return found;
}

inline std::vector<SetUpRow> all_set_ups(const moray_registry &twofish = moray_twofish_registry,
                                         const moray_registry &serpent = moray_serpent_registry) {
    std::vector<SetUpRow> found = set_ups_of(twofish);
    std::ranges::copy(set_ups_of(serpent), std::back_inserter(found));
    return found;
}

inline void PrintTo(const SetUpRow &set_up, std::ostream *out) { *out << set_up.row->name; }

inline std::string set_up_test_name(const testing::TestParamInfo<SetUpRow> &info) {
    std::string name = info.param.row->name;
    std::ranges::replace(name, '-', '_');
    return name;
}
