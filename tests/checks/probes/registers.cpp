#include "checks/probes/registers.h"

#include <cpuid.h>

#include <cstddef>

static_assert(offsetof(Extended, vectors) == 160 && offsetof(Extended, components_in_use) == 512);

#ifdef __x86_64__
const Convention kNative = {
    {kDi, kSi, kDx, kCx, kR8, kR9}, {kBx, kBp, kR12, kR13, kR14, kR15}, 0, 16, true};
#else
const Convention kNative = {{}, {kBx, kBp, kSi, kDi}, 0, 16, false};
#endif
const Convention kWin64 = {
    {kCx, kDx, kR8, kR9}, {kBx, kBp, kSi, kDi, kR12, kR13, kR14, kR15}, 4, 6, false};

std::string name_of(General general) {
    const std::array classic = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    const std::string prefix = kWide ? "r" : "e";
    return prefix + (general < kR8 ? classic.at(general) : std::to_string(general));
}

Word value_of(General general, const mcontext_t &context) {
#ifdef __x86_64__
    constexpr std::array kPlaces = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                    REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                    REG_R12, REG_R13, REG_R14, REG_R15};
#else
    constexpr std::array kPlaces = {REG_EAX, REG_ECX, REG_EDX, REG_EBX,
                                    REG_ESP, REG_EBP, REG_ESI, REG_EDI};
#endif
    return context.gregs[kPlaces.at(general)];
}

std::uint32_t extended_components() {
    static const std::uint32_t components = [] {
        constexpr std::uint32_t kFromX87ToAvx512 = 0xe7;
        unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
        __cpuid(1, eax, ebx, ecx, edx);
        if (!(ecx & bit_OSXSAVE)) {
            return 0U;
        }
        __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
        return eax & kFromX87ToAvx512;
    }();
    return components;
}

const std::vector<DataRegister> &data_registers() {
    static const std::vector<DataRegister> registers = [] {
        std::vector<DataRegister> all;
        const auto add = [&](const std::string &name, int first, int count, std::size_t offset,
                             std::size_t size, bool upper) {
            for (int n = 0; n < count; n++) {
                all.push_back({name + std::to_string(first + n), offset + n * size, size, upper});
            }
        };
        const auto add_component = [&](int component, const std::string &name, int first, int count,
                                       std::size_t size) {
            if (extended_components() >> component & 1) {
                unsigned eax = 0, offset = 0, ecx = 0, edx = 0;
                __cpuid_count(0xd, component, eax, offset, ecx, edx);
                add(name, first, count, offset, size, kUpperComponents >> component & 1);
            }
        };
        add("mm", 0, 8, offsetof(Extended, x87), 16, false);
        for (DataRegister &x87 : all) {
            x87.size = 10;
        }
        add("xmm", 0, kGeneralCount, offsetof(Extended, vectors), 16, false);
        add_component(2, "ymm", 0, kGeneralCount, 16);
        add_component(5, "k", 0, 8, 8);
        add_component(6, "zmm", 0, kGeneralCount, 32);
        add_component(7, "zmm", 16, kWide ? 16 : 0, 64);
        return all;
    }();
    return registers;
}
