#pragma once

#include <cstddef>
#include <cstdint>

// Makes the calls that the input describes, and aborts if the library gets one wrong.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size);
