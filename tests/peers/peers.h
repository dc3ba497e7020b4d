// The other implementations, each driven in the fastest way that its public interface offers.
// None has Mode::kCbcAndMac, and the operation for Mode::kCbcMac is empty where a library lacks it.
#pragma once

#include "support/job.h"

extern "C" {
#include "cpu.h"
}

namespace peers {

// These two choose their code at run time, and are kept from any above `cap` that they can do
// without. Only the first call in a process counts.
Library gcrypt(moray_isa cap = MORAY_ISA_HIGHEST);
Library botan(moray_isa cap = MORAY_ISA_HIGHEST);

Library nettle();
Library cryptopp();

}  // namespace peers
