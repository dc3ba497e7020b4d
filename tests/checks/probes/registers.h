// A CPU's registers, and what each calling convention does with them.
#pragma once

#include <ucontext.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

using Word = std::uintptr_t;

inline constexpr bool kWide = sizeof(Word) == 8;

// In the order of their encoding.
enum General {
    kAx,
    kCx,
    kDx,
    kBx,
    kSp,
    kBp,
    kSi,
    kDi,
    kR8,
    kR9,
    kR10,
    kR11,
    kR12,
    kR13,
    kR14,
    kR15
};
inline constexpr int kGeneralCount = kWide ? 16 : 8;

std::string name_of(General general);
Word value_of(General general, const mcontext_t &context);

// What xsave writes, or fxsave as far as `vectors`.
struct Extended {
    std::uint16_t x87_control;
    std::uint16_t x87_status;
    std::uint8_t x87_in_use;  // the tag word, a bit for each register
    std::array<std::uint8_t, 19> last_x87_instruction;
    std::uint32_t mxcsr;
    std::uint32_t mxcsr_mask;
    std::array<std::array<std::uint8_t, 16>, 8> x87;
    std::array<std::array<std::uint8_t, 16>, 16> vectors;
    std::array<std::uint8_t, 96> reserved;
    std::uint64_t components_in_use;
    std::array<std::uint8_t, 3072 - 520> later_components;
};

// The parts of Extended that this CPU has, as xsave's mask. 0 if it has only fxsave.
std::uint32_t extended_components();

// Those that hold the upper parts of vectors 0 to 15, which vzeroupper clears.
inline constexpr std::uint32_t kUpperComponents = 1 << 2 | 1 << 6;

// probe.asm has the same layout.
struct alignas(64) Registers {
    Extended extended;
    std::array<Word, 16> general;
    Word flags;
};

// An x87, vector or mask register of this CPU, or the upper part of a vector.
struct DataRegister {
    std::string name;
    std::size_t offset;  // in Extended
    std::size_t size;
    bool upper;

    [[nodiscard]] std::span<std::uint8_t> in(Registers &registers) const {
        return {reinterpret_cast<std::uint8_t *>(&registers.extended) + offset, size};
    }
    [[nodiscard]] std::span<const std::uint8_t> in(const Registers &registers) const {
        return {reinterpret_cast<const std::uint8_t *>(&registers.extended) + offset, size};
    }
};

const std::vector<DataRegister> &data_registers();

struct Convention {
    std::vector<General> arguments;  // the rest go on the stack
    std::vector<General> preserved;
    std::size_t home_slots;  // words before the stack's arguments, which the callee may use
    std::size_t preserved_vectors_from;  // as far as xmm15
    bool red_zone;
};

// System V's, for this architecture.
extern const Convention kNative;
extern const Convention kWin64;
