// Serpent's kernels, for keys of MORAY_SERPENT_REVERSED.
#pragma once

#include "tools/support/subject.h"

// Those of the subjects that are Serpent's, with the other byte order.
inline std::vector<Subject> reversed(std::vector<Subject> subjects) {
    std::erase_if(subjects, [](const Subject &one) { return one.cipher() != MORAY_SERPENT; });
    for (Subject &subject : subjects) {
        subject.ladder.cipher = MORAY_SERPENT_REVERSED;
        subject.ladder.dual = MORAY_NO_DUAL;  // as dispatch gives it none
    }
    return subjects;
}
