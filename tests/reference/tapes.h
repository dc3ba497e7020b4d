// A tape is a long message whose counter or mask carries at its middle, with the right output and
// chain for every block. Any piece of it is a call, so one pass of the reference serves for that
// carry at every position of every length.
#pragma once

#include "tools/support/job.h"

struct Tape {
    std::string name;
    Bytes in{};
    Bytes out{};
    std::vector<Block> chains{};  // the IV, counter or mask before each block, and after the last

    [[nodiscard]] std::size_t middle() const { return chains.size() / 2; }
};

// One for each kind of carry in the job's mode, for calls of up to `longest` blocks. kGcm stands
// for its counter alone, and kXts starts from a mask. ECB, CBC and CFB have no carry, and one tape.
std::vector<Tape> tapes_for(const Job &job, std::size_t longest);

struct Pieces {
    std::size_t unit = 1;           // a call's blocks are a multiple of this
    std::size_t position_step = 1;  // the last position, and a carry after it, are always tried
    std::size_t short_by = 0;       // the bytes that the last block lacks
};

using ChainedCall =
    std::function<void(std::uint8_t *out, const std::uint8_t *in, std::size_t len, Block &chain)>;

// Empty if the call gives the tape's output and chain, and writes no further, at every length and
// with the carry at each position. Calls take turns to be in place.
std::string first_fault(const ChainedCall &call, const Tape &tape, Pieces pieces);
