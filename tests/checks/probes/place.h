#pragma once

#include <sstream>

#include "checks/probes/registers.h"

// An instruction's address for a message. The program is not position-independent, so addr2line
// and objdump take it as it is.
inline std::string place(Word address) {
    std::ostringstream text;
    text << " at 0x" << std::hex << address;
    return text.str();
}
