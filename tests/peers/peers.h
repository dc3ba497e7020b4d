// The other implementations, each driven in the fastest way that its public interface offers.
#pragma once

#include "support/job.h"

namespace peers {

Library gcrypt();
Library botan();
Library nettle();
Library cryptopp();

}  // namespace peers
