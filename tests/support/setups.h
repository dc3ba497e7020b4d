// The registry's rows of key set-up.
#pragma once

#include <vector>

#include "support/fixtures.h"

using SetUpRow = const moray_set_up *;

inline std::vector<SetUpRow> all_set_ups(const moray_registry &twofish = moray_twofish_registry,
                                         const moray_registry &serpent = moray_serpent_registry) {
    std::vector<SetUpRow> rows;
    for (SetUpRow row : {twofish.set_ups, serpent.set_ups}) {
        while (row->name) {
            rows.push_back(row++);
        }
    }
    return rows;
}
