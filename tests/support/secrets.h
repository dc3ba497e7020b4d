// Bytes that memcheck takes to be undefined, and so follows.
#pragma once

#include <valgrind/memcheck.h>

#include <algorithm>

#include "tools/support/job.h"

inline Bytes secret(std::size_t len, std::uint8_t value = 0) {
    Bytes bytes(len, value);
    VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), len);
    return bytes;
}

// If output were not, memcheck would have lost track of the secrets on the way.
inline bool is_secret(const Bytes &bytes) {
    Bytes undefined(bytes.size());
    return VALGRIND_GET_VBITS(bytes.data(), undefined.data(), bytes.size()) == 1 &&
           std::ranges::count(undefined, 0) == 0;
}
