// What the header says that a call must return.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

#include "moray.h"

inline void require(bool holds, const std::string &otherwise) {
    if (!holds) {
        (void)std::fprintf(stderr, "FAILED: %s\n", otherwise.c_str());
        std::abort();
    }
}

inline void require_status(moray_status status, moray_status expected) {
    require(status == expected, std::string("a lawful call gave: ") + moray_status_message(status));
}

inline void require_success(moray_status status) { require_status(status, MORAY_OK); }

// What all inputs so far have met.
struct Reached {
    std::set<moray_status> statuses;
    std::set<std::string> subjects;
};
inline Reached reached;

// A call with several faults may name any one of them.
class Verdict {
public:
    void refuse_if(bool fault, moray_status cause) {
        if (fault) {
            causes_.insert(cause);
        }
    }

    [[nodiscard]] bool lawful() const { return causes_.empty(); }

    // `outcome` is for a lawful call, whose data may still prove wrong.
    void judge(moray_status status, moray_status outcome = MORAY_OK) const {
        reached.statuses.insert(status);
        if (lawful()) {
            require_status(status, outcome);
        } else if (!causes_.contains(status)) {
            std::string fault = std::string("a call gave: ") + moray_status_message(status);
            for (const moray_status cause : causes_) {
                fault += std::string("; but ") + moray_status_message(cause);
            }
            require(false, fault);
        }
    }

private:
    std::set<moray_status> causes_;
};
