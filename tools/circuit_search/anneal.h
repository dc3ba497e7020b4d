// Simulated annealing over correct circuits.
#pragma once

#include "goals.h"

namespace circuits {

// The cheapest circuit for `sbox` that `runs` independent runs find. Needs sbox[0] == 0.
// The same arguments give the same circuit.
Circuit search(const Sbox &sbox, bool inverse, const Goal &goal, int runs, unsigned seed);

}  // namespace circuits
