// A key object against a guard page, which no call can write.
#pragma once

#include "support/guarded.h"
#include "tools/support/subject.h"

// Two copies: one starts where a guard ends. The other ends at one, and has no room beyond the
// schedules that its kernels read.
class GuardedKey {
public:
    GuardedKey(const Subject &subject, const Bytes &bytes) : key_(make_key(subject, bytes)) {
        if (subject.compiles()) {  // and so cannot be copied
            return;
        }
        const std::span used(reinterpret_cast<const std::uint8_t *>(key_.get()),
                             sizeof(moray_key) + moray_schedules_size(&subject.ladder));
        for (const bool at_end : {false, true}) {
            copies_[at_end] = reinterpret_cast<moray_key *>(memory_[at_end].place(used, at_end));
            memory_[at_end].forbid_writes();
        }
    }

    [[nodiscard]] const moray_key *at(bool at_end) const { return copies_[at_end]; }

private:
    Key key_;
    std::array<Guarded, 2> memory_{Guarded(MORAY_KEY_MAX_SIZE), Guarded(MORAY_KEY_MAX_SIZE)};
    std::array<const moray_key *, 2> copies_{key_.get(), key_.get()};
};
