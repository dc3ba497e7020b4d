// The other implementations, each driven in the fastest way that its public interface offers.
// None has Mode::kCbcAndMac. CMAC only makes tags, whatever the job's direction.
#pragma once

#include "tools/support/job.h"

extern "C" {
#include "cpu/cpu.h"
}

namespace peers {

// On x86-64, libgcrypt and Nettle have assembly that they always use.
inline constexpr bool kHaveFixedAssembly = sizeof(void *) == 8;

// These two choose their code at run time, and are kept from any above `cap` that they can do
// without. Only the first call in a process counts.
Library gcrypt(moray_isa cap = MORAY_ISA_HIGHEST);
Library botan(moray_isa cap = MORAY_ISA_HIGHEST);

Library nettle(moray_isa cap = MORAY_ISA_HIGHEST);
Library cryptopp();

}  // namespace peers
