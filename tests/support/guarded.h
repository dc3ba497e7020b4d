// Memory with an inaccessible page on each side, so that a stray access stops the test.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "tools/support/job.h"

class Guarded {
public:
    explicit Guarded(std::size_t capacity)
        : page_(sysconf(_SC_PAGESIZE)),
          size_((capacity + page_ - 1) / page_ * page_),
          mapping_(
              mmap(nullptr, size_ + 2 * page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
        if (mapping_ == MAP_FAILED || mprotect(begin(), size_, PROT_READ | PROT_WRITE) != 0) {
            throw std::runtime_error("cannot map guarded memory");
        }
    }
    ~Guarded() { munmap(mapping_, size_ + 2 * page_); }
    Guarded(const Guarded &) = delete;
    Guarded &operator=(const Guarded &) = delete;

    // A copy of `bytes` that touches the guard before it, or the one after.
    std::uint8_t *place(std::span<const std::uint8_t> bytes, bool at_end) {
        std::uint8_t *copy = begin() + (at_end ? size_ - bytes.size() : 0);
        std::copy(bytes.begin(), bytes.end(), copy);
        return copy;
    }

    void forbid_writes() {
        if (mprotect(begin(), size_, PROT_READ) != 0) {
            throw std::runtime_error("cannot protect guarded memory");
        }
    }

private:
    std::uint8_t *begin() { return static_cast<std::uint8_t *>(mapping_) + page_; }

    std::size_t page_;
    std::size_t size_;
    void *mapping_;
};
